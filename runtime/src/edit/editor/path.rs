//! The path from a function's body to one of its statements, and a way to find it that needs no index.

use crate::ast::{Function, Instruction, NodeId, Statement};

/// The indices of the blocks around a statement from the body inwards, and the statement's index in the innermost.
pub(super) type Path = (Vec<usize>, usize);

/// Where in its body the last statement was found. A loop over instructions asks for the same or the next one.
#[derive(Default)]
pub(super) struct Cursor(usize);

impl Cursor {
    /// How many statements are tried from the cursor on. Labels and `.loc`s stand between instructions.
    const REACH: usize = 8;

    /// The path to a statement. `None` does not mean that there is no such statement: ask the index then.
    ///
    /// The parser gives ascending ids, and a block gets its id after its statements. So a binary search succeeds unless
    /// an edit has changed the body.
    pub(super) fn find<I>(&mut self, function: &Function<I>, statement: NodeId) -> Option<Path> {
        let (mut block, mut blocks) = (function.body.as_ref()?, Vec::new());
        let near = block.statements.iter().skip(self.0).take(Self::REACH).position(|it| it.id() == statement);
        if let Some(distance) = near {
            self.0 += distance;
            return Some((blocks, self.0));
        }
        loop {
            let index = block.statements.partition_point(|it| it.id() < statement);
            self.0 = *blocks.first().unwrap_or(&index);
            match block.statements.get(index)? {
                found if found.id() == statement => return Some((blocks, index)),
                Statement::Block(inner) => block = inner,
                _ => return None,
            }
            blocks.push(index);
        }
    }
}

pub(super) fn instruction_at<'f, I>(function: &'f Function<I>, (blocks, index): &Path) -> Option<&'f Instruction<I>> {
    let mut block = function.body.as_ref()?;
    for &index in blocks {
        let Statement::Block(inner) = &block.statements[index] else { return None };
        block = inner;
    }
    if let Statement::Instruction(found) = &block.statements[*index] { Some(found) } else { None }
}
