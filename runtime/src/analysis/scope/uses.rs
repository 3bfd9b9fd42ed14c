//! Lists the names that one item or statement declares or uses, without the names of the statements nested in it,
//! and lists all declarations of functions. The edits use both.

use crate::ast::{Function, Item, Module, Name, Statement};
use crate::table::InstructionSet;
use crate::visit::{Names, Visit};

impl<I> Module<I> {
    /// The functions and prototypes in the order of the text, with the prototypes that stand in a body.
    pub(crate) fn function_declarations(&self) -> impl Iterator<Item = &Function<I>> {
        self.functions().flat_map(|function| {
            let inner = function.statements().filter_map(|statement| match statement {
                Statement::Prototype(prototype) => Some(&**prototype),
                _ => None,
            });
            [function].into_iter().chain(inner)
        })
    }
}

impl<I> Item<I> {
    /// The names that the item declares or defines. A range goes by its stem.
    pub(crate) fn declared_names(&self) -> impl Iterator<Item = &Name> {
        let (one, several) = match self {
            Self::Function(function) => (Some(&function.name), &[][..]),
            Self::Alias(alias) => (Some(&alias.name), &[][..]),
            Self::Declaration(declaration) => (None, &declaration.variables[..]),
            _ => (None, &[][..]),
        };
        one.into_iter().chain(several.iter().map(|variable| &variable.name))
    }
}

impl<I: InstructionSet> Item<I> {
    /// Visits the names that this node declares or uses, but not those in nested statements.
    pub(crate) fn each_own_name<'m>(&'m self, mut visit: impl FnMut(&'m Name)) {
        match self {
            Self::Function(function) => visit(&function.name),
            // A section's labels are in no scope.
            Self::Section(_) => {}
            _ => Names(visit).visit_item(self),
        }
    }
}

impl<I: InstructionSet> Statement<I> {
    /// Visits the names that this node declares or uses, but not those in nested statements.
    pub(crate) fn each_own_name<'m>(&'m self, mut visit: impl FnMut(&'m Name)) {
        match self {
            Self::Prototype(function) => visit(&function.name),
            Self::CallPrototype(prototype) => visit(&prototype.name),
            Self::Block(_) => {}
            _ => Names(visit).visit_statement(self),
        }
    }
}
