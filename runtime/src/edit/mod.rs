//! Changes to a module that take more than setting one field: the editor, and the passes.
//!
//! [`Editor`] inserts, replaces and removes statements, and [`IncrementalEditor`] does so one call at a time.
//! [`ModuleBuilder`] generates a module. The passes are methods of [`Module`]: `rename`, `link`, `inline`, `extract`,
//! `retarget`, `strip_debug` and `remove_dead_code`. Whatever can fail returns an [`EditError`], and then leaves the
//! module unchanged.

// Each pass has a file or folder of its name. They share `taken.rs` (the allocator of new names), `rename/batch.rs`
// (the renamer), `order.rs` (declarations before uses), `meaning.rs` (what a new header changes) and `verify.rs` (the
// check of a result).

mod dead_code;
mod editor;
mod error;
mod extract;
mod fresh;
mod inline;
mod link;
mod meaning;
mod order;
mod rename;
mod retarget;
mod strip;
mod taken;
mod verify;

pub use dead_code::DeadCodeOptions;
pub use editor::{Anchor, BodyBuilder, Editor, Fragment, IncrementalEditor, ModuleBuilder};
pub use error::{EditError, EditErrorKind};
pub use inline::MAX_INLINED_STATEMENTS;
pub use link::Linked;
pub use meaning::MeaningChange;
pub use retarget::Choice;

use crate::ast::{Block, Function, Instruction, Invalid, Item, Module, Statement};
use crate::table::InstructionSet;

impl<I> Module<I> {
    /// The text at module scope that lenient parsing could not read.
    fn unparsed_items(&self) -> impl Iterator<Item = &Invalid> {
        self.items.iter().filter_map(|item| if let Item::Invalid(invalid) = item { Some(invalid) } else { None })
    }

    /// The text in function bodies that lenient parsing could not read.
    fn unparsed_statements(&self) -> impl Iterator<Item = &Invalid> {
        self.functions().flat_map(Function::unparsed_statements)
    }
}

impl<I> Function<I> {
    fn unparsed_statements(&self) -> impl Iterator<Item = &Invalid> {
        self.statements().filter_map(|it| if let Statement::Invalid(invalid) = it { Some(invalid) } else { None })
    }
}

impl<I> Block<I> {
    /// Removes the statements for which `keep` is false, also in nested blocks.
    fn retain(&mut self, keep: &impl Fn(&Statement<I>) -> bool) {
        self.statements.retain_mut(|statement| {
            if let Statement::Block(inner) = statement {
                inner.retain(keep);
            }
            keep(statement)
        });
    }

    fn rewrite(&mut self, replace: &mut impl FnMut(Instruction<I>, &mut Vec<Statement<I>>)) {
        let mut statements = Vec::with_capacity(self.statements.len());
        for statement in std::mem::take(&mut self.statements) {
            match statement {
                Statement::Instruction(instruction) => replace(instruction, &mut statements),
                Statement::Block(mut inner) => {
                    inner.rewrite(replace);
                    statements.push(inner.into());
                }
                other => statements.push(other),
            }
        }
        self.statements = statements;
    }
}

impl<I: InstructionSet> Function<I> {
    /// Hands each instruction, in order, to `replace`, which pushes the statements that take its place.
    ///
    /// Push the instruction itself to keep it, more statements around it to instrument it, or nothing to remove it.
    pub fn rewrite(&mut self, mut replace: impl FnMut(Instruction<I>, &mut Vec<Statement<I>>)) {
        if let Some(body) = &mut self.body {
            body.rewrite(&mut replace);
        }
    }
}
