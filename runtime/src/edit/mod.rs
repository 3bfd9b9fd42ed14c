//! Edits that take more than a change of one field.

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
mod renames;
mod retarget;
mod strip;
mod taken;
mod verify;

pub use editor::{Anchor, Editor, Fragment};
pub use error::{EditError, EditErrorKind};
pub use inline::MAX_INLINED_STATEMENTS;
pub use link::Linked;
pub use meaning::MeaningChange;
pub use rename::RenameError;
pub use retarget::{Choice, RetargetError};

use crate::ast::{Block, Function, Instruction, Statement};
use crate::table::InstructionSet;

impl<I> Block<I> {
    /// Removes the statements that `keep` refuses, also in inner blocks.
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
    /// Hands each instruction, in order, to `replace`, which pushes what is to stand in its place.
    ///
    /// Push the instruction itself to keep it, others around it to instrument it, or nothing to remove it.
    pub fn rewrite(&mut self, mut replace: impl FnMut(Instruction<I>, &mut Vec<Statement<I>>)) {
        if let Some(body) = &mut self.body {
            body.rewrite(&mut replace);
        }
    }
}
