//! The editor's methods for new registers, variables, parameters and labels. Each gets a name that nothing else has.

use super::{Editor, Tree};
use crate::ast::{Declaration, Function, Item, Name, Parameter, Statement, Variable};
use crate::diagnostic::quoted;
use crate::edit::fresh::register_storage;
use crate::edit::{EditError, EditErrorKind};
use crate::parse::from_str_with_spec;
use crate::table::InstructionSet;
use crate::text::Span;
use crate::visit::Visit;
use crate::vocabulary::ScalarType;

impl<I: InstructionSet> Editor<'_, I> {
    /// Declares a new register at the top of `function`, and returns its name.
    pub fn declare_register(&mut self, function: &Function<I>, ty: ScalarType) -> Name {
        self.declare_register_as(function, ty, "%edit")
    }

    pub(super) fn declare_register_as(&mut self, function: &Function<I>, ty: ScalarType, wish: &str) -> Name {
        let name = self.declared_name(function, wish, false);
        let declaration = Declaration::new(register_storage(ty), Variable::new(name.clone()));
        self.edits_of(function).declarations.push(declaration.into());
        name
    }

    /// Declares one variable or range at the top of `function`: a [`Declaration`], or `".shared .b32 counts[32];"`.
    ///
    /// Returns its name, which has a number added if the name in the text is taken.
    pub fn declare(&mut self, function: &Function<I>, declaration: impl ToString) -> Name {
        let Some(mut declaration) = self.single_variable(&declaration.to_string()) else { return placeholder() };
        if let Some(linkage) = declaration.linkage {
            let message = format!("a variable in a body cannot be `{linkage}`; use `declare_in_module`");
            self.fail(EditError::new(EditErrorKind::Unsupported, message));
        }
        let variable = &mut declaration.variables[0];
        let name = self.declared_name(function, &variable.name, variable.count.is_some());
        variable.name = name.clone();
        self.edits_of(function).declarations.push(declaration.into());
        name
    }

    /// As [`declare`](Self::declare), at module scope. The variable goes before the first function, but after the
    /// declarations that its initializer refers to.
    pub fn declare_in_module(&mut self, declaration: impl ToString) -> Name {
        let Some(mut declaration) = self.single_variable(&declaration.to_string()) else { return placeholder() };
        let Tree::Module(module) = self.tree else {
            let message = "the editor of one function cannot declare at module scope; use `Module::edit`";
            self.fail(EditError::new(EditErrorKind::Unsupported, message));
            return placeholder();
        };
        let variable = &mut declaration.variables[0];
        let name = self.cache.take_global_name(module, &variable.name, variable.count.is_some());
        variable.name = name.clone();
        self.queue.globals.push(declaration);
        name
    }

    /// Adds a last parameter to `function` and its prototypes: a [`Parameter`], or `".param .u64 log"`.
    ///
    /// Returns its name, which has a number added if the name in the text is taken. Whoever launches a kernel must pass
    /// the new argument. For a `.func`, [`replace`](Self::replace) or remove each call in the same edit. It is an error
    /// if a call is left, or if the function has an alias or its address is taken.
    pub fn add_parameter(&mut self, function: &Function<I>, parameter: impl ToString) -> Name {
        let mut parameter: Parameter = match from_str_with_spec(&parameter.to_string(), self.spec) {
            Ok(parameter) => parameter,
            Err(error) => {
                self.fail(error.into());
                return placeholder();
            }
        };
        let definition = match self.tree {
            Tree::Module(module) if function.body.is_none() => module.function(&function.name).unwrap_or(function),
            _ => function,
        };
        if definition.parameters.last().is_some_and(|last| last.dimensions.contains(&None)) {
            let reason = "ends with a parameter of open length, which must stay the last";
            self.fail(EditError::about(EditErrorKind::Unsupported, &function.name, reason).at(function));
        }
        let wish = parameter.name.take().unwrap_or_else(|| Name::trusted("param"));
        let name = self.declared_name(definition, &wish, false);
        parameter.name = Some(name.clone());
        parameter.span = Span::default();
        self.edits_of(function);
        self.queue.parameters.entry(function.name.clone()).or_default().push(parameter);
        name
    }

    /// A name for a new label in `function`. No other call of this editor returns the same name.
    pub fn fresh_label(&mut self, function: &Function<I>) -> Name {
        self.local_name(function, "$L__edit", false)
    }

    /// Takes a name that is free in `function`, and that hides no name of the module.
    pub(super) fn local_name(&mut self, function: &Function<I>, wish: &str, is_range: bool) -> Name {
        self.cache.take_local_name(self.tree.module(), function, wish, is_range)
    }

    /// As [`local_name`](Self::local_name), for a name that the new `code` must not have either.
    pub(super) fn name_beside(&mut self, code: &[Statement<I>], function: &Function<I>, wish: &str) -> Name {
        let taken = &mut self.cache.function(function).taken;
        code.iter().for_each(|statement| taken.visit_statement(statement));
        self.local_name(function, wish, false)
    }

    /// As [`local_name`](Self::local_name), for a declaration that the whole body sees, and that new text must not
    /// hide.
    fn declared_name(&mut self, function: &Function<I>, wish: &str, is_range: bool) -> Name {
        let name = self.local_name(function, wish, is_range);
        self.cache.function(function).new_declarations.add(&name, is_range);
        name
    }

    /// Parses the declaration of exactly one variable. On an error, this records the error and returns `None`.
    fn single_variable(&mut self, text: &str) -> Option<Declaration> {
        // Parsing the text as an item lets it use the types that the instruction set declares.
        match from_str_with_spec::<Item<I>>(text, self.spec) {
            Ok(Item::Declaration(mut declaration)) if declaration.variables.len() == 1 => {
                declaration.span = Span::default();
                declaration.variables[0].span = Span::default();
                return Some(declaration);
            }
            Ok(_) => {
                let message = format!("expected the declaration of one variable, found {}", quoted(text));
                self.fail(EditError::new(EditErrorKind::Unsupported, message));
            }
            Err(error) => self.fail(error.into()),
        }
        None
    }
}

/// The name that a method returns when it has failed. The edit is then never made, so nothing uses the name.
fn placeholder() -> Name {
    Name::trusted("%undeclared")
}
