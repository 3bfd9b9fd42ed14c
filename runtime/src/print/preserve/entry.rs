//! What the preserving printer pairs with the source.

use crate::ast::{Block, Item, Statement};
use crate::print::{Originals, PtxUnparser};
use crate::table::InstructionSet;
use crate::text::{Span, Spanned};

/// A member of a module or of a block.
#[derive(PartialEq)]
pub(super) enum Entry<'t, I> {
    Item(&'t Item<I>),
    Statement(&'t Statement<I>),
    /// `{` or `}`, of a block that was put around statements or taken away from around them.
    Brace(&'static str, Span),
}

impl<I> Clone for Entry<'_, I> {
    fn clone(&self) -> Self {
        *self
    }
}

impl<I> Copy for Entry<'_, I> {}

impl<I> Spanned for Entry<'_, I> {
    fn span(&self) -> Span {
        match self {
            Self::Item(item) => item.span(),
            Self::Statement(statement) => statement.span(),
            Self::Brace(_, span) => *span,
        }
    }
}

impl<I: InstructionSet> Entry<'_, I> {
    /// What it was parsed as, if it is from the source.
    pub(super) fn original<'o>(self, originals: &'o Originals<'_, I>) -> Option<Entry<'o, I>> {
        match self {
            Self::Item(item) => originals.item(item).map(Entry::Item),
            Self::Statement(statement) => originals.statement(statement).map(Entry::Statement),
            Self::Brace(..) => None,
        }
    }

    pub(super) fn to_ptx(self) -> String {
        match self {
            Self::Item(item) => item.to_ptx(),
            Self::Statement(statement) => statement.to_ptx(),
            Self::Brace(brace, _) => brace.into(),
        }
    }

    /// Whether `text` parses as this entry.
    pub(super) fn is_read_from(self, text: &str) -> bool {
        match self {
            Self::Item(item) => text.parse::<Item<I>>().is_ok_and(|read| read == *item),
            Self::Statement(statement) => text.parse::<Statement<I>>().is_ok_and(|read| read == *statement),
            Self::Brace(brace, _) => text == brace,
        }
    }

    pub(super) fn is_label(self) -> bool {
        matches!(self, Self::Statement(Statement::Label(_)))
    }

    pub(super) fn holds_statements(self) -> bool {
        matches!(self, Self::Item(Item::Function(_)) | Self::Statement(Statement::Block(_)))
    }

    /// Whether it can be a table of values, whose comments are each about one of them.
    pub(super) fn holds_data(self) -> bool {
        matches!(
            self,
            Self::Item(Item::Section(_) | Item::MetadataSection(_) | Item::Declaration(_))
                | Self::Statement(Statement::Declaration(_))
        )
    }

    /// Whether it takes the rest of its line.
    pub(super) fn ends_line(self) -> bool {
        matches!(self, Self::Item(Item::Dwarf(_) | Item::Invalid(_)) | Self::Statement(Statement::Invalid(_)))
    }

    /// Whether a blank line goes before it when it is new.
    pub(super) fn needs_blank_line_after(self, previous: Self) -> bool {
        matches!((self, previous), (Self::Item(item), Self::Item(previous)) if item.needs_blank_line_after(previous))
    }
}

/// The entries of `block` and of its `original`.
///
/// Where an edit has wrapped statements in a block or unwrapped them, that block gives its braces and its statements as
/// entries of their own. The statements thus stay in their places, among their comments.
pub(super) fn of_blocks<'t, I: InstructionSet>(
    block: &'t Block<I>,
    original: &'t Block<I>,
    originals: &Originals<'_, I>,
) -> (Vec<Entry<'t, I>>, Vec<Entry<'t, I>>) {
    let pairing = Pairing { place: original.span, originals };
    let mut present = Vec::new();
    pairing.collect_spans(block, &mut present);
    present.sort_unstable();
    let mut old = Vec::new();
    open_removed_blocks(original, &present, &mut old);
    let mut new = Vec::new();
    pairing.open_new_blocks(block, &old, &mut new);
    (new, old)
}

struct Pairing<'a, I> {
    /// Of the original block.
    place: Span,
    originals: &'a Originals<'a, I>,
}

impl<I: InstructionSet> Pairing<'_, I> {
    /// The block, if this statement is one that an edit made, or the paired block itself one level further in.
    fn wrapper<'t>(&self, statement: &'t Statement<I>) -> Option<&'t Block<I>> {
        let Statement::Block(block) = statement else { return None };
        let is_wrapper = match self.originals.block(block) {
            Some(original) => original.span == self.place,
            None => !self.originals.is_of_another_module(block.source),
        };
        if is_wrapper { Some(block) } else { None }
    }

    /// The spans of the statements that are from the source.
    fn collect_spans(&self, block: &Block<I>, spans: &mut Vec<Span>) {
        for statement in &block.statements {
            if let Some(inner) = self.wrapper(statement) {
                self.collect_spans(inner, spans);
            } else if let Some(original) = self.originals.statement(statement) {
                spans.push(original.span());
            }
        }
    }

    /// Returns whether any statement of `block` is among the `old` entries.
    fn open_new_blocks<'t>(&self, block: &'t Block<I>, old: &[Entry<'_, I>], entries: &mut Vec<Entry<'t, I>>) -> bool {
        let mut holds_old = false;
        for statement in &block.statements {
            if let Some(inner) = self.wrapper(statement) {
                let first = entries.len();
                entries.push(Entry::Brace("{", Span::default()));
                if self.open_new_blocks(inner, old, entries) {
                    entries.push(Entry::Brace("}", Span::default()));
                    holds_old = true;
                    continue;
                }
                entries.truncate(first);
            } else {
                holds_old |= old.binary_search_by_key(&statement.span(), Spanned::span).is_ok();
            }
            entries.push(Entry::Statement(statement));
        }
        holds_old
    }
}

fn open_removed_blocks<'t, I>(original: &'t Block<I>, present: &[Span], entries: &mut Vec<Entry<'t, I>>) {
    for statement in &original.statements {
        let span = statement.span();
        let next_present = present.get(present.partition_point(|other| *other < span));
        match statement {
            Statement::Block(inner) if next_present.is_some_and(|next| *next != span && span.covers(*next)) => {
                entries.push(Entry::Brace("{", Span::new(span.start, span.start + 1)));
                open_removed_blocks(inner, present, entries);
                entries.push(Entry::Brace("}", Span::new(span.end - 1, span.end)));
            }
            _ => entries.push(Entry::Statement(statement)),
        }
    }
}
