//! The names that one item or statement declares or uses, apart from those of the statements inside it.

use crate::ast::{Item, Name, Statement};
use crate::table::InstructionSet;
use crate::visit::{Names, Visit};

impl<I: InstructionSet> Item<I> {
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
    pub(crate) fn each_own_name<'m>(&'m self, mut visit: impl FnMut(&'m Name)) {
        match self {
            Self::Prototype(function) => visit(&function.name),
            Self::CallPrototype(prototype) => visit(&prototype.name),
            Self::Block(_) => {}
            _ => Names(visit).visit_statement(self),
        }
    }
}
