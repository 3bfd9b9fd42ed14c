//! Formatting and canonical printing for a `LazyModule`. Each item is parsed, printed by `print/` and dropped.

use std::borrow::Cow;

use super::LazyModule;
use crate::ast::{Item, Module};
use crate::diagnostic::PtxParseError;
use crate::print::{Format, Spacing};
use crate::table::InstructionSet;
use crate::text::{Source, Spanned};

impl<I: InstructionSet> Module<I> {
    /// Lays a module's text out anew: a statement on each line, modifiers in the manual's order, operands aligned.
    ///
    /// Comments, single blank lines and the kind of line end stay. A statement with a comment inside is only indented.
    /// A byte-order mark and a trailing NUL go. Formatting the result again changes nothing.
    ///
    /// # Errors
    /// If the text does not parse.
    pub fn format<'a>(source: impl Into<Source<'a>>) -> Result<Vec<u8>, PtxParseError> {
        LazyModule::<I>::new(source).format()
    }
}

impl<I: InstructionSet> LazyModule<I> {
    /// As [`Module::format`].
    ///
    /// # Errors
    /// If the text does not parse.
    pub fn format(&self) -> Result<Vec<u8>, PtxParseError> {
        let format = Format::new(&self.source);
        self.with_outline(|outline| {
            let items = &outline.module.items;
            let mut text = Vec::with_capacity(room_for(self.source.text.len()));
            let format_item = |index: usize, item: &mut Cow<'_, Item<I>>| format.item(items[..index].last(), item);
            outline.for_each(self.threads, format_item, |piece| text.extend_from_slice(&piece))?;
            text.extend(format.end(items.last()));
            Ok(text)
        })
    }

    /// Prints from the tree alone, as [`to_ptx`](crate::PtxUnparser::to_ptx) does, after `retain` has seen each item.
    ///
    /// `retain` can change the item, and says whether to keep it. [`Item::strip_debug`] is such a function.
    ///
    /// # Errors
    /// If the text does not parse.
    pub fn to_ptx_with(&self, retain: impl Fn(&mut Item<I>) -> bool + Sync) -> Result<String, PtxParseError> {
        let print = |_, item: &mut Cow<'_, Item<I>>| {
            if retain(item.to_mut()) { Some((item.spacing(), lines_of(item))) } else { None }
        };
        self.with_outline(|outline| {
            let mut text = String::with_capacity(room_for(self.source.text.len()));
            let mut previous = None;
            outline.for_each(self.threads, print, |printed: Option<(Spacing, String)>| {
                let Some((spacing, mut lines)) = printed else { return };
                if previous.replace(spacing).is_some_and(|previous| spacing.needs_blank_line_after(previous)) {
                    text.push('\n');
                }
                if lines.capacity() > text.capacity() / 2 {
                    // This item is most of the module. Moving it up in its own buffer is cheaper than touching fresh
                    // pages for a copy.
                    lines.insert_str(0, &text);
                    text = lines;
                } else {
                    text.push_str(&lines);
                }
            })?;
            Ok(text)
        })
    }
}

/// A capacity that holds nearly any print of a source of this length. Growing would copy the buffer, while unused
/// capacity is never touched.
fn room_for(source_length: usize) -> usize {
    source_length + source_length / 2
}

/// The item as a module prints it from the tree.
fn lines_of<I: InstructionSet>(item: &Item<I>) -> String {
    let mut lines = String::with_capacity(room_for(item.span().range().len()));
    item.write_lines(None, &mut lines, &mut ());
    lines
}
