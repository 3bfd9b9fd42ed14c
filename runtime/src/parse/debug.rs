//! Parses the debug directives `.file`, `.loc` and `@@DWARF`.

use super::{Parsed, PtxTokenStream};
use crate::ast::{DebugName, Dwarf, File, Identity, InlinedAt, Literal, Loc, Position};
use crate::text::Token;

impl PtxTokenStream<'_> {
    pub(super) fn file(&mut self) -> Parsed<File> {
        let start = self.span.start;
        self.expect_word(".file")?;
        let index = self.count()?;
        let path = self.string()?;
        let timestamp = self.integer_after_comma()?;
        let size = self.integer_after_comma()?;
        Ok(File { index, path, timestamp, size, span: self.since(start), id: Identity::new() })
    }

    fn integer_after_comma(&mut self) -> Parsed<Option<Literal>> {
        if self.eat(Token::Comma) { Ok(Some(self.integer_literal(false)?)) } else { Ok(None) }
    }

    #[inline]
    pub(super) fn loc(&mut self) -> Parsed<Loc> {
        let start = self.span.start;
        self.expect_word(".loc")?;
        let position = self.position()?;
        let inlined_at = if self.eat(Token::Comma) { Some(self.inlined_at()?) } else { None };
        Ok(Loc { position, inlined_at, span: self.since(start), id: Identity::new() })
    }

    #[inline]
    pub(super) fn position(&mut self) -> Parsed<Position> {
        Ok(Position { file: self.count()?, line: self.count()?, column: self.count()? })
    }

    fn inlined_at(&mut self) -> Parsed<Box<InlinedAt>> {
        self.expect_word("function_name")?;
        let function_name = self.debug_name()?;
        let offset = self.debug_offset()?;
        self.expect(Token::Comma, "`,`")?;
        self.expect_word("inlined_at")?;
        Ok(Box::new(InlinedAt { function_name, offset, position: self.position()? }))
    }

    fn debug_name(&mut self) -> Parsed<DebugName> {
        match self.section_name() {
            Some(section) => Ok(section),
            None => Ok(self.name()?.into()),
        }
    }

    /// Parses the optional `+4` after a label. Unlike other counts, the offset cannot be `WARP_SZ`.
    pub(super) fn debug_offset<T: TryFrom<u64> + Default>(&mut self) -> Parsed<T> {
        if !self.eat(Token::Plus) {
            return Ok(T::default());
        }
        if self.token == Token::Number { self.count() } else { Err(self.expected("a number")) }
    }

    pub(super) fn dwarf(&mut self) -> Dwarf {
        let start = self.span.start;
        let rest = &self.text[self.span.end as usize..];
        let line = rest.lines().next().unwrap_or_default().trim_end();
        self.seek(self.span.end + line.len() as u32);
        Dwarf { text: line.trim_start().into(), span: self.since(start), id: Identity::new() }
    }
}
