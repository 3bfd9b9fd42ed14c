//! A parser that is reused for many texts, so that its caches of mnemonics serve one item after another.
//!
//! `lazy/` keeps one `Reader` for each thread, and the checker uses one to try out its advice.

use std::any::Any;
use std::mem;

use super::{PtxParser, PtxTokenStream};
use crate::ast::{Block, Function, Instruction, Item, Statement};
use crate::diagnostic::{Diagnostics, PtxParseError};
use crate::table::InstructionSet;
use crate::text::SourceText;

/// The state of a token stream between two texts.
pub(crate) struct Reader(PtxTokenStream<'static>);

impl Reader {
    /// A reader whose nodes count as parsed from `source`, and which accepts the forms of that source's spec.
    pub(crate) fn new(source: &SourceText) -> Self {
        Self(PtxTokenStream { source: source.id, spec: source.spec, ..PtxTokenStream::at("", 0) })
    }

    /// Runs `read` on the tokens of `text` from `offset` on. Errors that it recovers from accumulate in the reader.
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

    /// The item at `offset`, and where the token after it starts. `None` if there is any error in the item.
    pub(crate) fn valid_item_at<I: InstructionSet>(&mut self, text: &str, offset: usize) -> Option<(Item<I>, usize)> {
        self.0.is_trial = true;
        let found = self.read(text, offset as u32, |stream| Some((stream.item().ok()?, stream.span.range().start)));
        self.0.is_trial = false;
        found.filter(|_| !self.has_errors())
    }

    /// The instruction at the start of `text`, if it parses. No time is spent on error messages.
    pub(crate) fn try_instruction<I: InstructionSet>(&mut self, text: &str) -> Option<Instruction<I>> {
        self.0.is_trial = true;
        let instruction = self.read(text, 0, |stream| stream.instruction().ok());
        self.0.is_trial = false;
        instruction
    }

    /// As [`PtxTokenStream::recycle`].
    pub(crate) fn recycle<I: InstructionSet>(&mut self, item: Item<I>) {
        self.0.recycle(item);
    }

    pub(crate) fn has_errors(&self) -> bool {
        !self.0.errors.is_empty()
    }

    pub(crate) fn take_errors(&mut self) -> Diagnostics {
        mem::take(&mut self.0.errors)
    }
}

impl PtxTokenStream<'_> {
    /// Drops an item, and keeps its list of statements for the next body. That memory is in the CPU's cache, and need
    /// not grow again.
    pub(crate) fn recycle<I: InstructionSet>(&mut self, item: Item<I>) {
        if let Item::Function(Function { body: Some(Block { mut statements, .. }), .. }) = item {
            statements.clear();
            self.spare_lists.0.push(Box::new(statements));
        }
    }
}

/// Emptied lists of statements, for reuse. Their type is erased, since the stream is not generic over the instruction
/// set.
#[derive(Default)]
pub(super) struct SpareLists(Vec<Box<dyn Any + Send + Sync>>);

impl SpareLists {
    pub(super) fn take<I: InstructionSet>(&mut self) -> Option<Vec<Statement<I>>> {
        Some(*self.0.pop()?.downcast().ok()?)
    }
}
