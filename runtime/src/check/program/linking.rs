//! Checks linking: a whole program must define the `.extern` names that it uses, and relocatable code needs PTX 3.1.

use foldhash::HashSet;

use super::Program;
use crate::analysis::layout::is_unsized;
use crate::ast::{Function, Item, Linkage};
use crate::check::{Checker, Mode};
use crate::diagnostic::{Code, Diagnostic, quoted};
use crate::table::InstructionSet;
use crate::text::Spanned;
use crate::vocabulary::StateSpace;
use crate::vocabulary::targets::FIRST_LINKING_VERSION;

/// Whether the driver supplies this function. Any name with a family's prefix counts, although the driver has only
/// some.
pub(in crate::check) fn is_system_call(name: &str) -> bool {
    const NAMES: [&str; 7] =
        ["vprintf", "vfprintf", "malloc", "free", "__assertfail", "__profile", "cudaResizeSharedMemory"];
    const FAMILIES: [&str; 6] =
        ["__cuda_syscall", "cnp", "cudaGraph", "cudaSubgrid", "cudaFabricOp", "cudaDeviceMemcpy"];
    NAMES.contains(&name) || FAMILIES.iter().any(|prefix| name.starts_with(prefix))
}

fn is_unresolved<I>(function: &Function<I>) -> bool {
    function.linkage == Some(Linkage::Extern) && !is_system_call(&function.name)
}

impl<'m, I: InstructionSet> Checker<'m, I> {
    /// Whether another module may define the function.
    pub(super) fn is_left_to_linker(&self, function: &Function<I>) -> bool {
        is_unresolved(function) && self.options.mode != Some(Mode::WholeProgram)
    }

    /// Checks nothing without a mode, since most modules with an `.extern` name are meant to be linked.
    pub(super) fn check_linking(&mut self, program: &Program<'m, I>) {
        match self.options.mode {
            Some(Mode::WholeProgram) => {
                self.check_functions_are_resolved(program);
                self.check_arrays_are_resolved();
            }
            Some(Mode::Relocatable) => self.check_version_links(),
            None => {}
        }
    }

    fn check_functions_are_resolved(&mut self, program: &Program<'m, I>) {
        for function in &program.functions {
            if is_unresolved(function) && program.references.is_named(&function.name) {
                let message = format!("{} is used, and the whole program does not define it", quoted(&function.name));
                let error = Diagnostic::new(Code::Undeclared, self.name_span(function), message);
                self.report(error.with_help("define it here, or build relocatable code and link it"));
            }
        }
    }

    /// Refuses an `.extern` array without a length. ptxas makes room for any other `.extern` variable, as if it were
    /// defined.
    fn check_arrays_are_resolved(&mut self) {
        let declarations = self.module.items.iter().filter_map(|item| match item {
            Item::Declaration(it) if matches!(it.storage.space, StateSpace::Global | StateSpace::Const) => Some(it),
            _ => None,
        });
        let mut settled = HashSet::default();
        let mut open = Vec::new();
        for declaration in declarations.filter(|declaration| declaration.storage.bank.is_none()) {
            for variable in &declaration.variables {
                if declaration.linkage == Some(Linkage::Extern) && is_unsized(&variable.dimensions) {
                    open.push(variable);
                } else {
                    settled.insert(&variable.name);
                }
            }
        }
        for variable in open.into_iter().filter(|variable| settled.insert(&variable.name)) {
            let message = format!("{} has no length, and the whole program does not define it", quoted(&variable.name));
            let error = Diagnostic::new(Code::Undeclared, variable.span, message);
            self.report(error.with_help("define it here, or build relocatable code and link it"));
        }
    }

    fn check_version_links(&mut self) {
        let directive = self.module.items.iter().find(|item| matches!(item, Item::Version(_)));
        let place = directive.map(Spanned::span).unwrap_or_default();
        for error in self.unmet(|| "relocatable code".into(), Some(FIRST_LINKING_VERSION), &[]) {
            self.report(error.at(place));
        }
    }
}
