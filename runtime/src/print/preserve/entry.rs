//! The unit that the preserving printer pairs with the source: an item, a statement, or the brace of a block that an
//! edit added or removed.

use crate::ast::{Block, Item, Statement};
use crate::print::{Originals, PtxUnparser};
use crate::table::InstructionSet;
use crate::text::{Span, Spanned};

/// A member of a module or of a block.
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

impl<I: PartialEq> PartialEq for Entry<'_, I> {
    fn eq(&self, other: &Self) -> bool {
        match (*self, *other) {
            // An unedited item is its own original.
            (Self::Item(one), Self::Item(other)) => std::ptr::eq(one, other) || one == other,
            (Self::Statement(one), Self::Statement(other)) => one == other,
            (Self::Brace(one, span), Self::Brace(other, other_span)) => (one, span) == (other, other_span),
            _ => false,
        }
    }
}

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
    /// The entry as it was parsed, if it is from the source.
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

    /// Whether the entry can be a table of values, in which each comment is about the value beside it.
    pub(super) fn holds_data(self) -> bool {
        matches!(
            self,
            Self::Item(Item::Section(_) | Item::MetadataSection(_) | Item::Declaration(_))
                | Self::Statement(Statement::Declaration(_))
        )
    }

    /// Whether the entry takes the rest of its line.
    pub(super) fn ends_line(self) -> bool {
        matches!(self, Self::Item(Item::Dwarf(_) | Item::Invalid(_)) | Self::Statement(Statement::Invalid(_)))
    }

    /// Whether a blank line goes between `previous` and this entry, when this entry is new.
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

/// Pairs the statements of an edited block with those of its original.
struct Pairing<'a, I: Clone> {
    /// The span of the original block.
    place: Span,
    originals: &'a Originals<'a, I>,
}

impl<I: InstructionSet> Pairing<'_, I> {
    /// The block in `statement`, if that block only wraps statements: an edit made it, or it is the paired block
    /// itself, moved one level in.
    fn wrapper<'t>(&self, statement: &'t Statement<I>) -> Option<&'t Block<I>> {
        let Statement::Block(block) = statement else { return None };
        let is_wrapper = match self.originals.block(block) {
            Some(original) => original.span == self.place,
            None => !self.originals.is_of_another_module(block.source),
        };
        if is_wrapper { Some(block) } else { None }
    }

    /// Collects the spans of the statements that are from the source, also inside wrappers.
    fn collect_spans(&self, block: &Block<I>, spans: &mut Vec<Span>) {
        for statement in &block.statements {
            if let Some(inner) = self.wrapper(statement) {
                self.collect_spans(inner, spans);
            } else if let Some(original) = self.originals.statement(statement) {
                spans.push(original.span());
            }
        }
    }

    /// Appends the entries of `block`. A wrapper around `old` entries becomes its braces and its statements. Returns
    /// whether any statement of `block` is among the `old` entries.
    fn open_new_blocks<'t>(&self, block: &'t Block<I>, old: &[Entry<'_, I>], entries: &mut Vec<Entry<'t, I>>) -> bool {
        let mut has_old_entry = false;
        for statement in &block.statements {
            if let Some(inner) = self.wrapper(statement) {
                let first = entries.len();
                entries.push(Entry::Brace("{", Span::default()));
                if self.open_new_blocks(inner, old, entries) {
                    entries.push(Entry::Brace("}", Span::default()));
                    has_old_entry = true;
                    continue;
                }
                entries.truncate(first);
            } else {
                has_old_entry |= old.binary_search_by_key(&statement.span(), Spanned::span).is_ok();
            }
            entries.push(Entry::Statement(statement));
        }
        has_old_entry
    }
}

/// Appends the entries of `original`. A block that is gone while its statements are still `present` becomes its braces
/// and its statements.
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
