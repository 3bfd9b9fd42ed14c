//! An iterator that parses a module's items one at a time. Users reach it as `lazy::Items`.

use std::fmt;
use std::iter::FusedIterator;
use std::marker::PhantomData;

use super::Reader;
use crate::ast::Item;
use crate::diagnostic::{Diagnostics, PtxParseError};
use crate::table::InstructionSet;
use crate::text::{Source, SourceText};

/// Parses one item after another, and keeps none. `I` is the instruction set.
///
/// In place of the first invalid item, the iterator yields the error that [`Module::parse`](crate::ast::Module::parse)
/// would give, with the diagnostics of the whole text, and then it ends.
pub struct Items<I> {
    source: SourceText,
    reader: Reader,
    state: State,
    set: PhantomData<I>,
}

enum State {
    /// The file is not text.
    NotText(Diagnostics),
    Start,
    /// The last item ended at `offset`, and the text ends at `content_end`.
    After {
        offset: u32,
        content_end: usize,
    },
    Ended,
}

impl<I: InstructionSet> Items<I> {
    /// The items of a text, or of a file's bytes.
    pub fn new<'a>(source: impl Into<Source<'a>>) -> Self {
        let (source, state) = match SourceText::of(source.into()) {
            Ok(source) => (source, State::Start),
            Err(errors) => (SourceText::default(), State::NotText(errors)),
        };
        Self { reader: Reader::new(&source), source, state, set: PhantomData }
    }

    /// The text that the items' spans refer to, as [`Module::source`](crate::ast::Module::source) gives it.
    pub fn source(&self) -> &str {
        &self.source.text
    }
}

impl<I: InstructionSet> Iterator for Items<I> {
    type Item = Result<Item<I>, PtxParseError>;

    fn next(&mut self) -> Option<Self::Item> {
        let (offset, content_end, has_items) = match std::mem::replace(&mut self.state, State::Ended) {
            State::NotText(errors) => return Some(Err(PtxParseError::new(errors))),
            State::Start => (self.source.start(), self.source.content().len(), false),
            State::After { offset, content_end } => (offset, content_end, true),
            State::Ended => return None,
        };
        let text = &self.source.text[..content_end];
        let (item, offset) = self.reader.read(text, offset, |stream| (stream.next_item(), stream.previous_end));
        if !self.reader.has_errors()
            && let Some(item) = item
        {
            self.state = State::After { offset, content_end };
            return Some(Ok(item));
        }
        self.reader.read(text, offset, |stream| while stream.next_item::<I>().is_some() {});
        let errors = self.source.errors_to_report::<I>(self.reader.take_errors(), has_items);
        if errors.is_empty() { None } else { Some(Err(PtxParseError::new(errors))) }
    }
}

impl<I: InstructionSet> FusedIterator for Items<I> {}

impl<I> fmt::Debug for Items<I> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Items").finish_non_exhaustive()
    }
}
