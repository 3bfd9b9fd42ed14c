//! Finds the uses of one declaration.

use std::ptr;

use foldhash::HashSet;

use crate::analysis::scope::{Observer, Scope, Symbol};
use crate::ast::{Function, Item, Name, Statement};
use crate::table::InstructionSet;
use crate::text::split_index;

/// Collects the names that refer to `declared`.
pub(super) struct Uses<'a, 'm, I> {
    pub(super) function: Option<&'m Function<I>>,
    pub(super) declared: &'m Name,
    pub(super) old: &'a str,
    pub(super) whole_range: Option<u32>,
    pub(super) found: HashSet<*const Name>,
}

impl<'m, I> Uses<'_, 'm, I> {
    fn note(&mut self, name: &'m Name, scope: &Scope<'m, I>) {
        // `%r05` is `%r5` too.
        let is_alike = name == self.old
            || self.whole_range.is_some()
            || split_index(name).is_some_and(|it| Some(it) == split_index(self.old));
        if !is_alike {
            return;
        }
        let Some(symbol) = scope.resolve(name) else { return };
        let is_use = match self.function {
            Some(_) => symbol.name().is_some_and(|declared| ptr::eq(declared, self.declared)),
            // A function or an `.extern` variable can be declared several times.
            None => {
                symbol.name() == Some(self.declared) && (matches!(symbol, Symbol::Function(_)) || scope.is_global(name))
            }
        };
        if is_use {
            self.found.insert(ptr::from_ref(name));
        }
    }
}

impl<'m, I: InstructionSet> Observer<'m, I> for Uses<'_, 'm, I> {
    fn item(&mut self, item: &'m Item<I>, scope: &Scope<'m, I>) {
        item.each_own_name(|name| self.note(name, scope));
    }

    fn statement(&mut self, statement: &'m Statement<I>, scope: &Scope<'m, I>) {
        statement.each_own_name(|name| self.note(name, scope));
    }
}
