//! The checker and the layout, item by item.

use super::LazyModule;
use super::outline::{Misread, Outline};
use crate::analysis::figures::{self, KernelFigures, Meter, Patterns};
use crate::analysis::layout::{KernelLayout, References};
use crate::analysis::scope::Observer;
use crate::ast::{Function, Item};
use crate::check::{Causes, Goal, ItemChecker, Options, OutlineChecker, Requirements};
use crate::diagnostic::{Diagnostics, PtxParseError};
use crate::table::InstructionSet;

/// What [`LazyModule::survey`] learns in one pass.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Survey<'m, I, T> {
    /// As [`Module::requirements`](crate::ast::Module::requirements).
    pub requirements: Requirements,
    /// As [`Module::requirement_causes`](crate::ast::Module::requirement_causes).
    pub causes: Causes,
    /// As [`Module::kernel_layouts`](crate::ast::Module::kernel_layouts), but a kernel's body may be left empty.
    /// Beside each is what the job has made of the whole kernel.
    pub kernels: Vec<(KernelLayout<'m, I>, T)>,
}

impl<I: InstructionSet> LazyModule<I> {
    /// The faults that [`Module::parse_lenient`](crate::ast::Module::parse_lenient) reports.
    pub fn check_syntax(&self) -> Diagnostics {
        let parse_all = |outline: &Outline<I>| outline.for_each(self.threads, |_, _| {}, |()| {});
        match self.skimmed.as_ref().map(parse_all) {
            Some(Ok(())) => Diagnostics::default(),
            _ => self.syntax_faults().clone(),
        }
    }

    /// The faults of syntax, and those that [`Module::check_with`](crate::ast::Module::check_with) finds in the rest.
    ///
    /// If a whole item cannot be read, most of the latter would only follow from that, and they are left out.
    pub fn check_with(&self, options: Options) -> Diagnostics {
        if let Some(Ok(faults)) = self.skimmed.as_ref().map(|outline| self.check_outline(outline, options)) {
            return faults;
        }
        let syntax_faults = self.syntax_faults().clone();
        let items = &self.parsed().module.items;
        if items.is_empty() || items.iter().any(|item| matches!(item, Item::Invalid(_))) {
            return syntax_faults;
        }
        syntax_faults.merged(self.check_outline(self.parsed(), options).expect("an item parses again as it did"))
    }

    fn check_outline(&self, outline: &Outline<I>, options: Options) -> Result<Diagnostics, Misread> {
        let module = &outline.module;
        let (checker, starts) = OutlineChecker::run(module, options, Goal::Faults);
        let mut findings = Vec::new();
        outline.for_each_in_scope(
            self.threads,
            || ItemChecker::new(module, options, Goal::Faults),
            |checker, index, item, scope| {
                if !module.items[index].is_hollow() {
                    return None;
                }
                Some(checker.check(item, starts[index], scope, &mut |_, _| {}))
            },
            |found| findings.extend(found),
        )?;
        Ok(checker.faults(findings))
    }

    /// The lowest header and the kernels' layouts, and what `job` makes of each kernel, from one parse.
    ///
    /// # Errors
    /// If it does not parse.
    pub fn survey<T: Send>(&self, job: impl Fn(&Function<I>) -> T + Sync) -> Result<Survey<'_, I, T>, PtxParseError> {
        self.strictly(|outline| {
            let of_kernel = |(): &mut (), function: &Function<I>| function.is_kernel().then(|| job(function));
            self.survey_outline(outline, || (), of_kernel, |_, _, results| results.into_iter().flatten().collect())
        })
    }

    /// What `ptx_instr::figures::survey` gives.
    #[doc(hidden)]
    pub fn figures_by(
        &self,
        patterns: &Patterns,
        options: figures::Options,
    ) -> Result<Survey<'_, I, KernelFigures>, PtxParseError> {
        self.strictly(|outline| {
            let places = outline.places();
            self.survey_outline(
                outline,
                || Meter::new(patterns, &places, options),
                Meter::measure,
                |references, layouts, bodies| figures::of_kernels(&outline.module, references, layouts, bodies),
            )
        })
    }

    /// `job` sees each function that has a body, with its thread's `state`. Of its results, `join` makes one for each kernel.
    fn survey_outline<'m, S, T: Send, K>(
        &self,
        outline: &'m Outline<I>,
        state: impl Fn() -> S + Sync,
        job: impl Fn(&mut S, &Function<I>) -> T + Sync,
        join: impl FnOnce(&References, &[KernelLayout<'m, I>], Vec<T>) -> Vec<K>,
    ) -> Result<Survey<'m, I, K>, Misread> {
        let module = &outline.module;
        let (checker, starts) = OutlineChecker::run(module, Options::default(), Goal::LowestHeader);
        let mut findings = Vec::new();
        let mut references = References::default();
        let mut results = Vec::new();
        outline.for_each_in_scope(
            self.threads,
            || (ItemChecker::new(module, Options::default(), Goal::LowestHeader), state()),
            |(checker, state), index, item, scope| {
                let mut of_item = References::default();
                of_item.item(item, scope);
                let found =
                    if module.items[index].is_hollow() {
                        Some(checker.check(item, starts[index], scope, &mut |statement, scope| {
                            of_item.statement(statement, scope)
                        }))
                    } else {
                        scope.enter_apart(item, &mut of_item);
                        None
                    };
                let result = match item {
                    Item::Function(function) if function.body.is_some() => Some(job(state, function)),
                    _ => None,
                };
                (found, of_item, result)
            },
            |(found, of_item, result)| {
                findings.extend(found);
                references.append(of_item);
                results.extend(result);
            },
        )?;
        let layouts = module.kernel_layouts_by(&references);
        let of_kernels = join(&references, &layouts, results);
        let (requirements, causes) = checker.lowest_header(findings);
        Ok(Survey { requirements, causes, kernels: layouts.into_iter().zip(of_kernels).collect() })
    }
}
