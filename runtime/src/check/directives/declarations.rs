//! Checks variable declarations: which state spaces, linkages, attributes and dimensions are allowed where.

use foldhash::HashSet;

use super::feature::Feature;
use super::initializers::list_length;
use super::storage::{self, is_opaque, is_unsized};
use crate::analysis::scope::Scope;
use crate::ast::{Attribute, Declaration, Linkage, Variable, Version};
use crate::check::Checker;
use crate::diagnostic::{Code, Diagnostic, quoted};
use crate::table::InstructionSet;
use crate::text::Span;
use crate::vocabulary::{ScalarType, StateSpace};

pub(in crate::check) const MAX_CONSTANT_BYTES: u64 = 1 << 16;
const LAST_BANK: u32 = 10;

/// The lengths of an array's dimensions. An open first dimension has the initialiser's length, or else 0.
pub(super) fn lengths(variable: &Variable) -> impl Iterator<Item = u64> {
    let given = variable.initializer.as_ref().and_then(list_length).unwrap_or(0) as u64;
    let lengths = storage::lengths(&variable.dimensions).enumerate();
    lengths.map(move |(depth, length)| if depth == 0 && length == 0 { given } else { length })
}

pub(super) fn is_extern(declaration: &Declaration) -> bool {
    declaration.linkage == Some(Linkage::Extern)
}

impl<'m, I: InstructionSet> Checker<'m, I> {
    pub(super) fn check_declaration(&mut self, declaration: &'m Declaration, scope: &Scope<'m, I>) {
        let Declaration { linkage, attributes, storage, variables, span, .. } = declaration;
        self.check_storage(storage, *span);
        self.check_linkage(*linkage, *span);
        // The launch gives an `.extern .shared` array its size.
        if is_extern(declaration) && storage.space != StateSpace::Shared {
            self.note_linking();
        }
        self.check_attributes(attributes, Some(storage.space), *span);
        match scope.function() {
            Some(function) => self.check_space_in_body(declaration, function.is_kernel()),
            None => self.check_space_in_module(declaration),
        }
        let first_initialized = variables.iter().position(|variable| variable.initializer.is_some());
        let later_variables = first_initialized.map_or(&[][..], |first| &variables[first + 1..]);
        let mut later_variables: HashSet<_> = later_variables.iter().map(Variable::id).collect();
        for variable in variables {
            later_variables.remove(&variable.id());
            self.check_allocation(storage, !variable.dimensions.is_empty(), variable.span);
            self.check_dimensions(declaration, variable);
            if scope.function().is_none() {
                self.check_module_variable(declaration, variable);
            }
            if let Some(initializer) = &variable.initializer {
                self.check_initializer(declaration, variable, initializer, &later_variables, scope);
            }
            if storage.space == StateSpace::Const {
                self.check_constant(declaration, variable);
            }
        }
    }

    pub(super) fn check_linkage(&mut self, linkage: Option<Linkage>, span: Span) {
        match linkage {
            Some(Linkage::Weak) => self.require_feature(span, Feature::new(".weak", 3, 1)),
            Some(Linkage::Common) => self.require_feature(span, Feature::new(".common", 5, 0)),
            _ => {}
        }
    }

    /// Checks the attributes of a variable in `space`, or of a function if `space` is `None`.
    pub(super) fn check_attributes(&mut self, attributes: &[Attribute], space: Option<StateSpace>, span: Span) {
        for attribute in attributes {
            let (word, feature) = match attribute {
                Attribute::Managed => (".managed", Feature::new(".managed", 4, 0).on(30)),
                Attribute::Unified(..) => (".unified", Feature::new(".unified", 8, 0).on(90)),
            };
            let fits = match space {
                Some(space) => space == StateSpace::Global,
                None => matches!(attribute, Attribute::Unified(..)),
            };
            if fits {
                self.require_feature(span, feature);
            } else {
                let owner = space.map_or("a function".into(), |space| format!("a variable in `{space}`"));
                let message = format!("`{word}` is for `.global` variables, not for {owner}");
                self.report(
                    Diagnostic::new(Code::Rule, self.word_in(span, word), message).with_help("remove the attribute"),
                );
            }
        }
    }

    fn check_space_in_module(&mut self, declaration: &Declaration) {
        let Declaration { linkage, storage, span, .. } = *declaration;
        let space = storage.space;
        if linkage == Some(Linkage::Common) && space != StateSpace::Global {
            let message = format!("`.common` is for `.global` variables, not for one in `{space}`");
            self.report(Diagnostic::new(Code::Rule, span, message).with_help("write `.visible` or `.weak` instead"));
        }
        match space {
            StateSpace::Reg | StateSpace::Local => {
                let subject = format!("`{space}` at module scope");
                self.refuse_since(span, &subject, Version::new(3, 0), "declare it in the function that uses it");
            }
            StateSpace::Param => {
                let error = Diagnostic::new(Code::Rule, span, "a `.param` cannot be declared at module scope");
                self.report(error.with_help("move it into a parameter list or a body"));
            }
            StateSpace::Tex => {
                let is_removed = self.refuse_since(span, "`.tex`", Version::new(1, 5), "declare a `.global .texref`");
                if !is_removed && (storage.vector.is_some() || !matches!(storage.ty, ScalarType::U32 | ScalarType::U64))
                {
                    self.report(Diagnostic::new(Code::Type, span, "a `.tex` variable must be a `.u32` or `.u64`"));
                }
            }
            _ => {}
        }
    }

    fn check_space_in_body(&mut self, declaration: &Declaration, is_in_kernel: bool) {
        let Declaration { storage, span, .. } = declaration;
        if storage.space == StateSpace::Tex || is_opaque(storage.ty) {
            let error =
                Diagnostic::new(Code::Rule, *span, "a texture, sampler or surface cannot be declared in a body");
            self.report(error.with_help("declare it at module scope, or as a kernel's parameter"));
        } else if storage.space == StateSpace::Param {
            self.check_argument_alignment(storage, *span);
            // Before there were parameter lists, this is how a kernel declared its parameters.
            if !is_in_kernel || self.header.version.is_some_and(|version| version >= Version::new(1, 4)) {
                self.require_feature(*span, Feature::new("a `.param` in a body", 2, 0));
            }
        }
    }

    fn check_module_variable(&mut self, declaration: &Declaration, variable: &Variable) {
        let storage = &declaration.storage;
        let span = variable.span;
        if variable.count.is_none() {
            self.check_name_is_free(&variable.name, span);
        }
        // The remaining rules are for a single texture, sampler or surface. ptxas does not apply them to arrays.
        if !is_opaque(storage.ty) || !variable.dimensions.is_empty() {
            return;
        }
        self.check_sampler_mode(storage.ty, span);
        if storage.space != StateSpace::Global {
            let message = format!("a `{}` must be in `.global`, not in `{}`", storage.ty, storage.space);
            self.report(Diagnostic::new(Code::Type, span, message));
        } else if declaration.linkage == Some(Linkage::Common) {
            let error = Diagnostic::new(Code::Rule, span, format!("a `{}` cannot be `.common`", storage.ty));
            self.report(error.with_help("write `.visible` or `.weak` instead"));
        }
    }

    #[inline]
    fn check_dimensions(&mut self, declaration: &Declaration, variable: &Variable) {
        if variable.dimensions.is_empty() || declaration.storage.space == StateSpace::Reg {
            return;
        }
        let name = || quoted(&variable.name);
        if lengths(variable).skip(1).any(|length| length == 0) {
            let error = Diagnostic::new(Code::Value, variable.span, format!("an inner dimension of {} is 0", name()));
            self.report(error.with_help("give it a length of at least 1"));
        } else if lengths(variable).next() == Some(0) && !is_extern(declaration) {
            let help = match declaration.storage.space {
                StateSpace::Shared => "give it one, or declare it `.extern` at module scope to size it at launch",
                StateSpace::Global | StateSpace::Const => "give it one, or an initialiser, or declare it `.extern`",
                _ => "give it a length of at least 1",
            };
            let message = format!("the array {} has no length", name());
            self.report(Diagnostic::new(Code::Rule, variable.span, message).with_help(help));
        }
    }

    fn check_constant(&mut self, declaration: &Declaration, variable: &Variable) {
        if let Some(bank) = declaration.storage.bank {
            self.check_bank(bank, is_extern(declaration) && is_unsized(&variable.dimensions), declaration.span);
        }
        if is_extern(declaration) {
            return;
        }
        // Padding is left out, as ptxas may reorder the variables.
        let before = self.directives.constant_bytes;
        let total = before.saturating_add(declaration.layout(variable).map_or(0, |layout| layout.size));
        self.directives.constant_bytes = total;
        if (before..total).contains(&MAX_CONSTANT_BYTES) {
            let name = quoted(&variable.name);
            let message = format!("with {name}, `.const` holds {total} bytes; the limit is {MAX_CONSTANT_BYTES}");
            self.report(Diagnostic::new(Code::Rule, variable.span, message).with_help("move some data to `.global`"));
        }
    }

    fn check_bank(&mut self, bank: u32, is_open_extern_array: bool, span: Span) {
        let help = "write `.const`, and pass other buffers as `.ptr .const` parameters";
        if self.refuse_since(span, "a numbered `.const` bank", Version::new(2, 2), help) || bank == 0 {
            return;
        }
        self.require_feature(span, Feature::new("a numbered `.const` bank", 1, 5));
        if bank > LAST_BANK {
            let message = format!("there is no bank {bank}; the last is {LAST_BANK}");
            self.report(Diagnostic::new(Code::Value, span, message));
        } else if !is_open_extern_array {
            let message = format!("bank {bank} holds only `.extern` arrays without a length");
            self.report(Diagnostic::new(Code::Rule, span, message).with_help("write `.const` without a bank"));
        }
    }
}
