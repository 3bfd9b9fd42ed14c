//! All that is no instruction: the header, declarations, functions and debug information.

use std::marker::PhantomData;

use super::Checker;
use crate::ast::{Item, Statement};
use crate::diagnostic::{Code, Diagnostic, quoted};
use crate::scope::{Scope, Symbol};
use crate::{InstructionSet, Spanned};

/// What the checker remembers from one directive to the next.
pub(super) struct Seen<'m, I>(PhantomData<&'m I>);

impl<I> Default for Seen<'_, I> {
    fn default() -> Self {
        Self(PhantomData)
    }
}

impl<'m, I: InstructionSet> Checker<'m, I> {
    /// Before the first item: settles the header.
    pub(super) fn begin(&mut self) {
        self.header.version = self.options.version.or(self.module.version());
        self.header.target = self.options.target.or(self.module.target());
        self.header.address_size = Some(self.module.address_size());
        self.header.texmode_independent =
            Some(self.module.has_target_option(crate::ast::TargetSpecifier::TexmodeIndependent));
        if let (Some(target), Some(item)) = (self.header.target, self.module.items.get(1)) {
            self.require(item.span(), || format!("`{target}`"), super::targets::first_version(target), &[]);
        }
        self.needs = Default::default();
    }

    /// After the last item.
    pub(super) fn end(&mut self) {}

    pub(super) fn check_item(&mut self, _item: &'m Item<I>, _scope: &Scope<'m, I>) {}

    pub(super) fn check_directive(&mut self, _statement: &'m Statement<I>, _scope: &Scope<'m, I>) {}

    pub(super) fn check_redeclaration(&mut self, symbol: Symbol<'m, I>, earlier: Symbol<'m, I>) {
        if !matches!((symbol, earlier), (Symbol::Function(_), Symbol::Function(_))) {
            let message = format!("{} is declared twice", quoted(symbol.name().map_or("_", |name| name)));
            self.report(
                Diagnostic::new(Code::Redeclared, symbol.span(), message)
                    .related_to(earlier.span(), "also declared here"),
            );
        }
    }
}
