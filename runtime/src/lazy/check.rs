//! Checks a `LazyModule`, and surveys its requirements and layouts, item by item.
//!
//! `check/driver.rs` checks the outline. Meanwhile each body is parsed and checked on any thread, and the findings are
//! joined in the order of the text.

use super::LazyModule;
use super::outline::{NeedsFullParse, Outline};
use crate::analysis::layout::KernelLayout;
use crate::analysis::scope::Observer;
use crate::analysis::{Places, References};
use crate::ast::{Function, Item, Module};
use crate::check::{Causes, Goal, ItemChecker, ItemContext, JoinedFindings, ModuleChecker, Options, Requirements};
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
    /// As [`Module::kernel_layouts`](crate::ast::Module::kernel_layouts), but a kernel's body may be left empty. Each
    /// layout is paired with the job's result for that kernel.
    pub kernels: Vec<(KernelLayout<'m, I>, T)>,
}

/// Work on each function of a [`LazyModule`], whose results are then combined for each kernel.
pub trait SurveyJob<I>: Sync {
    /// What one thread keeps from one function to the next.
    type State<'a>;
    /// The result for one function.
    type OfFunction: Send;
    /// The result for one kernel with its callees.
    type OfKernel;

    /// The state of a new thread.
    fn state<'a>(&self, places: &'a Places<'a>) -> Self::State<'a>;

    /// Works on one function that has a body.
    fn of_function(&self, state: &mut Self::State<'_>, function: &Function<I>) -> Self::OfFunction;

    /// Combines the results of the module's definitions into one for each kernel. `module` may be an outline.
    fn of_kernels(
        module: &Module<I>,
        references: &References,
        layouts: &[KernelLayout<'_, I>],
        results: Vec<Self::OfFunction>,
    ) -> Vec<Self::OfKernel>;
}

impl<I: InstructionSet> LazyModule<I> {
    /// The syntax errors, and the diagnostics of [`Module::check_with`](crate::ast::Module::check_with) for what does
    /// parse.
    ///
    /// If a whole item does not parse, only the syntax errors are returned, since most other diagnostics would follow
    /// from the missing item.
    pub fn check_with(&self, options: Options) -> Diagnostics {
        if let Some(Ok(diagnostics)) = self.skimmed().map(|outline| self.check_outline(outline, options)) {
            return diagnostics;
        }
        let syntax_errors = self.syntax_errors().clone();
        let items = &self.parsed().module.items;
        if items.is_empty() || items.iter().any(|item| matches!(item, Item::Invalid(_))) {
            return syntax_errors;
        }
        syntax_errors.merged(self.check_outline(self.parsed(), options).expect("an item parses again as it did"))
    }

    fn check_outline(&self, outline: &Outline<I>, options: Options) -> Result<Diagnostics, NeedsFullParse> {
        let module = &outline.module;
        let checker = self.check_beside(outline, options, Goal::Diagnostics, |contexts, findings| {
            outline.for_each_in_scope(
                self.threads,
                || ItemChecker::new(module, options, Goal::Diagnostics),
                |checker, index, item, scope| {
                    let is_deferred = module.items[index].has_empty_body();
                    is_deferred.then(|| checker.check(item, contexts[index], scope, &mut |_, _| {}))
                },
                |found| found.into_iter().for_each(|found| findings.add(found)),
            )
        })?;
        Ok(checker.diagnostics())
    }

    /// Checks the outline itself, while `check_bodies` checks each deferred item in its context.
    fn check_beside<'m>(
        &self,
        outline: &'m Outline<I>,
        options: Options,
        goal: Goal,
        check_bodies: impl FnOnce(&[ItemContext], &JoinedFindings) -> Result<(), NeedsFullParse> + Send,
    ) -> Result<ModuleChecker<'m, I>, NeedsFullParse> {
        let (contexts, findings) = (ItemContext::of_items(&outline.module, options), JoinedFindings::new(options));
        let check_outline = || ModuleChecker::of_outline(&outline.module, options, goal, &findings);
        let (checker, of_bodies) = self.threads.beside(check_outline, || check_bodies(&contexts, &findings));
        of_bodies.map(|()| checker.with_findings(findings))
    }

    /// Finds the lowest header and the kernels' layouts, and runs `job` on each kernel, all in one parse.
    ///
    /// # Errors
    /// If the text does not parse.
    pub fn survey<T: Send>(&self, job: impl Fn(&Function<I>) -> T + Sync) -> Result<Survey<'_, I, T>, PtxParseError> {
        self.with_outline(|outline| {
            let of_kernel = |(): &mut (), function: &Function<I>| function.is_kernel().then(|| job(function));
            self.survey_outline(outline, || (), of_kernel, |_, _, results| results.into_iter().flatten().collect())
        })
    }

    /// Like [`survey`](Self::survey), for a job that sees every function with a body and then combines the results.
    #[doc(hidden)]
    pub fn survey_definitions<J: SurveyJob<I>>(&self, job: &J) -> Result<Survey<'_, I, J::OfKernel>, PtxParseError> {
        self.with_outline(|outline| {
            let places = outline.places();
            self.survey_outline(
                outline,
                || job.state(&places),
                |state, function| job.of_function(state, function),
                |references, layouts, results| J::of_kernels(&outline.module, references, layouts, results),
            )
        })
    }

    /// Runs `job` on each function that has a body, with its thread's `state`. `join` then combines those results into
    /// one for each kernel.
    fn survey_outline<'m, S, T: Send, K>(
        &self,
        outline: &'m Outline<I>,
        state: impl Fn() -> S + Sync,
        job: impl Fn(&mut S, &Function<I>) -> T + Sync,
        join: impl FnOnce(&References, &[KernelLayout<'m, I>], Vec<T>) -> Vec<K>,
    ) -> Result<Survey<'m, I, K>, NeedsFullParse> {
        let module = &outline.module;
        let mut references = References::default();
        let mut results = Vec::new();
        let checker = self.check_beside(outline, Options::default(), Goal::LowestHeader, |contexts, findings| {
            outline.for_each_in_scope(
                self.threads,
                || (ItemChecker::new(module, Options::default(), Goal::LowestHeader), state()),
                |(checker, state), index, item, scope| {
                    let mut of_item = References::default();
                    of_item.item(item, scope);
                    let found = if module.items[index].has_empty_body() {
                        Some(checker.check(item, contexts[index], scope, &mut |statement, scope| {
                            of_item.statement(statement, scope)
                        }))
                    } else {
                        scope.enter_separately(item, &mut of_item);
                        None
                    };
                    let result = match item {
                        Item::Function(function) if function.body.is_some() => Some(job(state, function)),
                        _ => None,
                    };
                    (found, of_item, result)
                },
                |(found, of_item, result)| {
                    found.into_iter().for_each(|found| findings.add(found));
                    references.append(of_item);
                    results.extend(result);
                },
            )
        })?;
        let layouts = references.kernel_layouts(module);
        let of_kernels = join(&references, &layouts, results);
        let (requirements, causes) = checker.lowest_header();
        Ok(Survey { requirements, causes, kernels: layouts.into_iter().zip(of_kernels).collect() })
    }
}
