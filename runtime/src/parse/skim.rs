//! Skimming: parses a module without the insides of its bodies and sections, and parses the inside of one item later.
//! `lazy/outline.rs` calls both.
//!
//! In a valid text, counting braces finds the same ends as parsing does. In an invalid text it may not, so the later
//! parse checks that the item ends where skimming said.

use std::ops::Range;

use super::shadowing::SpecialResolver;
use super::statement::unclosed;
use super::{Parsed, PtxTokenStream, Reader};
use crate::ast::{Block, Function, Identity, Item, SpecialRegister};
use crate::table::InstructionSet;
use crate::text::{SourceText, Span, Spanned, Token, closing_brace};

impl<I: InstructionSet> Item<I> {
    /// The items in a `range` of the source, with all bodies and sections empty. `None` if there is a syntax error
    /// outside those, no item, or an item that goes beyond the range.
    pub(crate) fn skim(source: &SourceText, range: Range<usize>) -> Option<Vec<Self>> {
        Reader::new(source).read(source.content(), range.start as u32, |stream| {
            stream.is_skimming = true;
            let mut items = vec![stream.item().ok()?];
            while !stream.is_empty() && stream.span.range().start < range.end {
                items.push(stream.item().ok()?);
            }
            let next = if stream.is_empty() { stream.text.len() } else { stream.span.range().start };
            (next == range.end).then_some(items)
        })
    }
}

impl<I> Item<I> {
    /// Whether the item is a function or section with nothing in its braces. In an outline, the text may have more
    /// there.
    pub(crate) fn has_empty_body(&self) -> bool {
        match self {
            Self::Function(function) => function.body.as_ref().is_some_and(|body| body.statements.is_empty()),
            Self::Section(section) => section.entries.is_empty(),
            _ => false,
        }
    }

    pub(crate) fn clear_body(&mut self) {
        match self {
            Self::Function(Function { body: Some(body), .. }) => body.statements = Vec::new(),
            Self::Section(section) => section.entries = Vec::new(),
            _ => {}
        }
    }
}

impl Reader {
    /// Parses the whole of a `skimmed` item of `text`. `None` if the item does not end where skimming said.
    pub(crate) fn parse_whole_item<I: InstructionSet>(&mut self, text: &str, skimmed: &Item<I>) -> Option<Item<I>> {
        let (start, header) = match skimmed {
            Item::Function(header @ Function { body: Some(body), .. }) => (body.span.start, Some(header)),
            _ => (skimmed.span().start, None),
        };
        self.read(text, start, |stream| {
            let item = match header {
                Some(header) => Item::Function(stream.with_body(header).ok()?),
                None => stream.item().ok()?,
            };
            if stream.previous_end == skimmed.span().end { Some(item) } else { None }
        })
    }
}

impl PtxTokenStream<'_> {
    pub(super) fn skimmed_body<I>(&mut self) -> Parsed<Block<I>> {
        let span = self.skip_braces()?;
        Ok(Block { statements: Vec::new(), source: self.source, span, id: Identity::new() })
    }

    pub(super) fn skip_braces(&mut self) -> Parsed<Span> {
        let open = self.expect(Token::OpenBrace, "`{`")?;
        let close = closing_brace(self.text, open.end as usize).ok_or_else(|| unclosed(open))?;
        self.seek(close as u32 + 1);
        Ok(self.since(open.start))
    }

    fn with_body<I: InstructionSet>(&mut self, header: &Function<I>) -> Parsed<Function<I>> {
        let mut names = header.results.iter().chain(&header.parameters).filter_map(|parameter| parameter.name.as_ref());
        self.may_shadow_specials = names.any(|name| SpecialRegister::named(name).is_some());
        let mut function = Function { body: Some(self.block()?), ..header.clone() };
        if std::mem::take(&mut self.may_shadow_specials) {
            SpecialResolver::new::<I>(self.spec).function(&mut function);
        }
        Ok(function)
    }
}
