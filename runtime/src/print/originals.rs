//! The tree that a module's source holds, against which its edits show.

use std::mem::discriminant;

use crate::ast::{Block, Item, Module, Statement};
use crate::parse::Reader;
use crate::table::InstructionSet;
use crate::text::{SourceId, SourceText, Span, Spanned};

/// Items as they were parsed from a source.
pub(crate) struct Originals<'t, I> {
    items: &'t [Item<I>],
    source: SourceId,
}

impl<I: InstructionSet> Module<I> {
    /// The items that its source holds.
    pub(crate) fn parse_again(&self) -> Vec<Item<I>> {
        Reader::new(&self.source).read(self.source.content(), self.source.start(), |stream| stream.items())
    }
}

impl<'t, I: InstructionSet> Originals<'t, I> {
    pub(crate) fn new(items: &'t [Item<I>], source: &SourceText) -> Self {
        Self { items, source: source.id }
    }

    /// Whether a function or block with this source was parsed as a part of another module.
    pub(crate) fn is_of_another_module(&self, source: SourceId) -> bool {
        source.is_some() && !source.is(self.source)
    }

    /// What `item` was parsed as, if it is from this source.
    pub(crate) fn item(&self, item: &Item<I>) -> Option<&Item<I>> {
        let original = enclosing(self.items, item.span())?;
        let is_from_here = match item {
            Item::Function(function) => function.source.is(self.source),
            _ => discriminant(item) == discriminant(original),
        };
        if is_from_here && original.span() == item.span() { Some(original) } else { None }
    }

    /// What `statement` was parsed as, if it is from this source. It may have moved since.
    pub(crate) fn statement(&self, statement: &Statement<I>) -> Option<&Statement<I>> {
        let original = self.statement_at(statement.span())?;
        let is_from_here = match statement {
            Statement::Block(block) => block.source.is(self.source),
            _ => discriminant(statement) == discriminant(original),
        };
        if is_from_here { Some(original) } else { None }
    }

    /// What a body or an inner block was parsed as, if it is from this source.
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

    fn body_around(&self, span: Span) -> Option<&Block<I>> {
        match enclosing(self.items, span)? {
            Item::Function(function) => function.body.as_ref(),
            _ => None,
        }
    }

    fn statement_at(&self, span: Span) -> Option<&Statement<I>> {
        let mut block = self.body_around(span)?;
        loop {
            match enclosing(&block.statements, span)? {
                statement if statement.span() == span => return Some(statement),
                Statement::Block(inner) => block = inner,
                _ => return None,
            }
        }
    }
}

/// Of nodes in the order of the text, the one that covers `span`.
fn enclosing<T: Spanned>(nodes: &[T], span: Span) -> Option<&T> {
    let node = nodes.get(nodes.partition_point(|node| node.span().end < span.end))?;
    if node.span().covers(span) && !span.is_empty() { Some(node) } else { None }
}
