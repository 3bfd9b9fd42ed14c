//! Edits that take more than a change of one field.

mod dead_code;
mod editor;
mod error;
mod extract;
mod fresh;
mod rename;
mod taken;

pub use editor::{Anchor, Editor, Fragment};
pub use error::{EditError, EditErrorKind};
pub use rename::RenameError;

use crate::ast::{Block, Function, Instruction, Item, Module, Statement, TargetSpecifier};
use crate::table::InstructionSet;
use crate::visit_mut::{self, VisitMut};

/// Calls a closure with each block, inner ones first, so that it never sees what it has put in.
struct Blocks<F>(F);

impl<I: InstructionSet, F: FnMut(&mut Block<I>)> VisitMut<I> for Blocks<F> {
    fn visit_block_mut(&mut self, block: &mut Block<I>) {
        visit_mut::visit_block_mut(self, block);
        self.0(block);
    }

    fn visit_instruction_mut(&mut self, _: &mut Instruction<I>) {}
}

impl<I> Block<I> {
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

impl<I: InstructionSet> Module<I> {
    /// Removes `.file`, `.loc`, the debug sections and the target's `debug` option.
    pub fn strip_debug(&mut self) {
        self.items.retain(|item| match item {
            Item::Section(section) => !section.name.starts_with(".debug"),
            _ => !matches!(item, Item::File(_) | Item::Dwarf(_)),
        });
        Blocks(|block: &mut Block<I>| block.statements.retain(|it| !matches!(it, Statement::Loc(_))))
            .visit_module_mut(self);
        self.drop_debug_option();
    }

    fn drop_debug_option(&mut self) {
        self.items.retain_mut(|item| {
            let Item::Target(target) = item else { return true };
            target.specifiers.retain(|specifier| *specifier != TargetSpecifier::Debug);
            !target.specifiers.is_empty()
        });
    }
}
