//! Reads a module without what its functions and sections hold in their braces, and fills one of them in later.
//!
//! Where the text is valid, counting braces finds the same ends as parsing does. Elsewhere it may not, so filling in
//! checks that the item ends where it was thought to.

use super::shadowing::SpecialResolver;
use super::statement::unclosed;
use super::{Parsed, PtxTokenStream, Reader};
use crate::ast::{Block, Function, Identity, Item, Module, SpecialRegister};
use crate::table::InstructionSet;
use crate::text::{SourceText, Span, Spanned, Token, closing_brace};

impl<I: InstructionSet> Module<I> {
    /// The module with all bodies and sections hollow. `None` if it has a fault outside them, or no item.
    pub(crate) fn skim(source: SourceText) -> Option<Self> {
        let items = Reader::new(&source).read(source.content(), source.start(), |stream| {
            stream.skims = true;
            let mut items = vec![stream.item().ok()?];
            while !stream.is_empty() {
                items.push(stream.item().ok()?);
            }
            Some(items)
        })?;
        Some(Self { items, source })
    }
}

impl<I> Item<I> {
    /// Whether it has braces with nothing in them. In an outline, the text may have more there.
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
    /// The whole of a `hollow` item of `text`. `None` if that does not end where the hollow one does.
    pub(crate) fn fill<I: InstructionSet>(&mut self, text: &str, hollow: &Item<I>) -> Option<Item<I>> {
        let (start, header) = match hollow {
            Item::Function(header @ Function { body: Some(body), .. }) => (body.span.start, Some(header)),
            _ => (hollow.span().start, None),
        };
        self.read(text, start, |stream| {
            let item = match header {
                Some(header) => Item::Function(stream.with_body(header).ok()?),
                None => stream.item().ok()?,
            };
            if stream.previous_end == hollow.span().end { Some(item) } else { None }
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
