//! The names at module scope, for a job that visits only some of the items, as each of several threads does.

use super::{Observer, Scope};
use crate::ast::{Item, Module, Statement};

/// A scope that grows as its job moves through a module. The index of the item must never decrease between calls.
pub(crate) struct ModuleScope<'m, I> {
    items: &'m [Item<I>],
    /// How many items are in the scope.
    declared: usize,
    /// Whether the body of the last of these has been walked.
    is_entered: bool,
    scope: Scope<'m, I>,
}

impl<'m, I> ModuleScope<'m, I> {
    pub(crate) fn new(module: &'m Module<I>) -> Self {
        Self { items: &module.items, declared: 0, is_entered: true, scope: Scope::new() }
    }

    /// The scope in which the body of the item at `index` starts.
    pub(crate) fn at(&mut self, index: usize) -> &Scope<'m, I> {
        let mut unobserved = |_: &'m Statement<I>, _: &Scope<'m, I>| {};
        while self.declared <= index {
            // Later items see the prototypes in a body.
            if !self.is_entered && has_prototypes(&self.items[self.declared - 1]) {
                self.scope.enter_item(&self.items[self.declared - 1], &mut unobserved);
            }
            self.scope.declare_item(&self.items[self.declared], &mut unobserved);
            self.declared += 1;
            self.is_entered = false;
        }
        &self.scope
    }

    /// Walks the body of the item at `index`.
    pub(crate) fn enter(&mut self, index: usize, observer: &mut impl Observer<'m, I>) {
        self.at(index);
        self.scope.enter_item(&self.items[index], observer);
        self.is_entered = true;
    }
}

fn has_prototypes<I>(item: &Item<I>) -> bool {
    matches!(item, Item::Function(function) if function.statements().any(|it| matches!(it, Statement::Prototype(_))))
}
