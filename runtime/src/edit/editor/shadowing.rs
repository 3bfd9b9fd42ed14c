//! Refuses text that declares a name which already means something at its place.
//!
//! Text is usually formatted from a template and names of the tree. If the template declares one of those names, nothing
//! tells which of the two each use was meant to be.

use super::{Editor, Node, Tree};
use crate::analysis::scope::{Scope, Symbol};
use crate::ast::{Block, Function, FunctionKind, Name, Statement};
use crate::edit::{EditError, EditErrorKind};
use crate::table::InstructionSet;
use crate::text::Spanned;

impl<I: InstructionSet> Function<I> {
    /// The names in the body that the function itself declares. Of a range, those members that are used.
    #[doc(hidden)]
    pub fn local_names(&self) -> Vec<Name> {
        let mut names = Vec::new();
        self.walk(|statement, scope| {
            statement.each_own_name(|name| {
                // A prototype in a body declares a name of the module.
                if scope.resolve(name).is_some_and(|symbol| !matches!(symbol, Symbol::Function(_))) {
                    names.push(name.clone());
                }
            });
        });
        names
    }
}

/// [`Function::local_names`] for new code.
pub(super) fn names_declared_by<I: InstructionSet>(statements: &mut Vec<Statement<I>>) -> Vec<Name> {
    if statements.iter().all(|statement| matches!(statement, Statement::Instruction(_))) {
        return Vec::new();
    }
    let mut holder = Function::new(FunctionKind::Kernel, Name::trusted("code"));
    holder.body = Some(Block::new(std::mem::take(statements)));
    let names = holder.local_names();
    *statements = holder.body.map(|body| body.statements).unwrap_or_default();
    names
}

impl<I: InstructionSet> Editor<'_, I> {
    pub(super) fn refuse_shadowing(&self) -> Result<(), EditError> {
        if self.declared_by_text.is_empty() {
            return Ok(());
        }
        let mut error = None;
        let visit = |statement: &Statement<I>, scope: &Scope<'_, I>| {
            let Some(names) = self.declared_by_text.get(&statement.key()) else { return };
            let is_visible = |name: &&Name| {
                scope.resolve(name).is_some_and(|symbol| !self.is_replaced(symbol))
                    || self.names.declared.has(name, false)
            };
            if let Some(name) = names.iter().find(is_visible) {
                error.get_or_insert_with(|| EditError::shadowing(name).at_span(statement.span()));
            }
        };
        match self.tree {
            Tree::Module(module) => module.walk(visit),
            Tree::Function(function) => function.walk(visit),
        }
        error.map_or(Ok(()), Err)
    }

    /// Whether this edit takes the declaration away, as it does to move or change one.
    fn is_replaced(&self, symbol: Symbol<'_, I>) -> bool {
        let key = match symbol {
            Symbol::Variable { declaration, .. } => declaration.key(),
            Symbol::Label(label) => label.key(),
            Symbol::CallPrototype(prototype) => prototype.key(),
            Symbol::CallTargets(list) | Symbol::BranchTargets(list) => list.key(),
            Symbol::Function(function) => function.key(),
            Symbol::Parameter(_) | Symbol::Result(_) => return false,
        };
        self.queue.places.get(&key).is_some_and(|edits| edits.replacement.is_some())
    }
}

impl EditError {
    /// The error for text that declares `name` where it is already visible.
    #[doc(hidden)]
    pub fn shadowing(name: &Name) -> Self {
        let reason = "is declared by the new code, and would hide the one that is visible there; choose another name, \
                      or take one from `declare_register` or `declare`";
        Self::about(EditErrorKind::Conflict, name, reason)
    }
}
