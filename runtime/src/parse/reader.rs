//! A parser that outlives its text, so that what it has learnt of mnemonics serves one item after another.

use std::any::Any;
use std::mem;

use super::{PtxParser, PtxTokenStream};
use crate::ast::{Block, Function, Instruction, Item, Statement};
use crate::diagnostic::{Diagnostics, PtxParseError};
use crate::table::InstructionSet;
use crate::text::SourceText;

/// A stream without a text.
pub(crate) struct Reader(PtxTokenStream<'static>);

impl Reader {
    /// The nodes that it makes count as those of `source`, and may have the forms of its spec.
    pub(crate) fn new(source: &SourceText) -> Self {
        Self(PtxTokenStream { source: source.id, spec: source.spec, ..PtxTokenStream::at("", 0) })
    }

    /// Runs `read` on the tokens of `text` from `offset` on. The faults that it recovers from add up.
    pub(crate) fn read<T>(&mut self, text: &str, offset: u32, read: impl FnOnce(&mut PtxTokenStream<'_>) -> T) -> T {
        let mut stream = PtxTokenStream { text, ..mem::replace(&mut self.0, PtxTokenStream::at("", 0)) };
        stream.seek(offset);
        let result = read(&mut stream);
        self.0 = PtxTokenStream { text: "", ..stream };
        result
    }

    /// Parses a `text` that holds one node and nothing else.
    pub(crate) fn parse<T: PtxParser>(&mut self, text: &str) -> Result<T, PtxParseError> {
        self.read(text, 0, |stream| {
            let node = T::parse(stream)?;
            stream.finish(PtxTokenStream::end_of_input).map(|()| node)
        })
    }

    /// The instruction that a guessed `text` begins with, if it parses.
    pub(crate) fn try_instruction<I: InstructionSet>(&mut self, text: &str) -> Option<Instruction<I>> {
        self.0.is_trial = true;
        let instruction = self.read(text, 0, |stream| stream.instruction().ok());
        self.0.is_trial = false;
        instruction
    }

    /// Drops an item, and keeps the memory of its body for the next, which then is in the cache and need not grow.
    pub(crate) fn recycle<I: InstructionSet>(&mut self, item: Item<I>) {
        if let Item::Function(Function { body: Some(Block { mut statements, .. }), .. }) = item {
            statements.clear();
            self.0.spare_lists.0.push(Box::new(statements));
        }
    }

    pub(crate) fn has_errors(&self) -> bool {
        !self.0.faults.is_empty()
    }

    pub(crate) fn take_errors(&mut self) -> Diagnostics {
        mem::take(&mut self.0.faults)
    }
}

/// Empty lists of statements, of the instruction set that is being read.
#[derive(Default)]
pub(super) struct SpareLists(Vec<Box<dyn Any + Send + Sync>>);

impl SpareLists {
    pub(super) fn take<I: InstructionSet>(&mut self) -> Option<Vec<Statement<I>>> {
        Some(*self.0.pop()?.downcast().ok()?)
    }
}
