//! Finds the *original* of a node: the node at the same span in a second parse of the module's source.
//!
//! A node that equals its original is unedited, so the preserving printer can copy its text and the checker can point
//! at it.

use std::borrow::Cow;
use std::mem::discriminant;

use foldhash::HashMap;

use crate::ast::{Block, Function, Item, Module, Statement};
use crate::parse::Reader;
use crate::table::InstructionSet;
use crate::text::{SourceId, SourceText, Span, Spanned};

/// The items of a source as they were parsed, before any edit.
pub(crate) struct Originals<'t, I: Clone> {
    items: &'t [Cow<'t, Item<I>>],
    source: SourceId,
}

impl<I: InstructionSet> Module<I> {
    /// Parses the module's source again, which gives the items without any edits.
    ///
    /// An unedited item is its own original, and is borrowed. A second tree would take as much memory as the first.
    pub(crate) fn parse_again(&self) -> Vec<Cow<'_, Item<I>>> {
        let by_span: HashMap<_, _> = self.items.iter().map(|item| (item.span(), item)).collect();
        Reader::new(&self.source).read(self.source.content(), self.source.start(), |stream| {
            let mut items = Vec::with_capacity(self.items.len());
            while let Some(parsed) = stream.next_item() {
                items.push(match by_span.get(&parsed.span()) {
                    Some(&own) if is_unedited(own, &parsed) => {
                        stream.recycle(parsed);
                        Cow::Borrowed(own)
                    }
                    _ => Cow::Owned(parsed),
                });
            }
            items
        })
    }
}

/// Equality ignores spans, so an item that equals the `parsed` one may still hold an inserted or moved statement.
fn is_unedited<I: InstructionSet>(own: &Item<I>, parsed: &Item<I>) -> bool {
    let (Item::Function(function), Item::Function(original)) = (own, parsed) else { return own == parsed };
    let body_span = |function: &Function<I>| function.body.as_ref().map(Spanned::span);
    function == original
        && function.source.is(original.source)
        && body_span(function) == body_span(original)
        && function.statements().map(Spanned::span).eq(original.statements().map(Spanned::span))
}

impl<'t, I: InstructionSet> Originals<'t, I> {
    pub(crate) fn new(items: &'t [Cow<'t, Item<I>>], source: &SourceText) -> Self {
        Self { items, source: source.id }
    }

    /// Whether a function or block with this source was parsed as a part of another module.
    pub(crate) fn is_of_another_module(&self, source: SourceId) -> bool {
        source.is_some() && !source.is(self.source)
    }

    /// The original of `item`, if the item is from this source.
    pub(crate) fn item(&self, item: &Item<I>) -> Option<&Item<I>> {
        let original = self.item_around(item.span())?;
        let is_from_here = match item {
            Item::Function(function) => function.source.is(self.source),
            _ => discriminant(item) == discriminant(original),
        };
        if is_from_here && original.span() == item.span() { Some(original) } else { None }
    }

    /// The original of `statement`, if the statement is from this source. The statement may have moved since.
    pub(crate) fn statement(&self, statement: &Statement<I>) -> Option<&Statement<I>> {
        let original = self.statement_at(statement.span())?;
        let is_from_here = match statement {
            Statement::Block(block) => block.source.is(self.source),
            _ => discriminant(statement) == discriminant(original),
        };
        if is_from_here { Some(original) } else { None }
    }

    /// The original of a body or an inner block, if the block is from this source.
    pub(crate) fn block(&self, block: &Block<I>) -> Option<&Block<I>> {
        if !block.source.is(self.source) {
            return None;
        }
        let body = self.body_around(block.span)?;
        match self.statement_at(block.span) {
            Some(Statement::Block(inner)) => Some(inner),
            _ if body.span == block.span => Some(body),
            _ => None,
        }
    }

    fn item_around(&self, span: Span) -> Option<&Item<I>> {
        enclosing(self.items, span, |item| item.span()).map(|item| &**item)
    }

    fn body_around(&self, span: Span) -> Option<&Block<I>> {
        match self.item_around(span)? {
            Item::Function(function) => function.body.as_ref(),
            _ => None,
        }
    }

    fn statement_at(&self, span: Span) -> Option<&Statement<I>> {
        let mut block = self.body_around(span)?;
        loop {
            match enclosing(&block.statements, span, Spanned::span)? {
                statement if statement.span() == span => return Some(statement),
                Statement::Block(inner) => block = inner,
                _ => return None,
            }
        }
    }
}

/// The node that covers `span`. `nodes` must be in the order of the text.
fn enclosing<T>(nodes: &[T], span: Span, span_of: impl Fn(&T) -> Span) -> Option<&T> {
    let node = nodes.get(nodes.partition_point(|node| span_of(node).end < span.end))?;
    if span_of(node).covers(span) && !span.is_empty() { Some(node) } else { None }
}
