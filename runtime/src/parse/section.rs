//! Parses a `.section` and its data. Consecutive `.b8` values are joined into one entry.

use super::{Parsed, PtxTokenStream};
use crate::ast::{DataType, DebugName, Identity, Section, SectionEntry};
use crate::text::Token;

/// A section's entries so far, and the pending run of bytes after them.
#[derive(Default)]
pub(super) struct SectionContent {
    entries: Vec<SectionEntry>,
    bytes: Vec<u8>,
}

impl SectionContent {
    #[inline]
    pub(super) fn push(&mut self, entry: SectionEntry) {
        if let SectionEntry::Integer(DataType::B8, literal) = &entry
            && let Some(byte) = literal.as_plain_byte()
        {
            return self.bytes.push(byte);
        }
        self.end_run();
        self.entries.push(entry);
    }

    /// Keeps the bytes that `read` appends only if it succeeds.
    #[inline(always)]
    pub(super) fn push_bytes<T>(&mut self, read: impl FnOnce(&mut Vec<u8>) -> Option<T>) -> Option<T> {
        let kept = self.bytes.len();
        let result = read(&mut self.bytes);
        if result.is_none() {
            self.bytes.truncate(kept);
        }
        result
    }

    #[inline]
    fn end_run(&mut self) {
        if !self.bytes.is_empty() {
            self.entries.push(SectionEntry::Bytes(self.bytes[..].into()));
            self.bytes.clear();
        }
    }

    fn finish(mut self) -> Vec<SectionEntry> {
        self.end_run();
        self.entries
    }
}

impl PtxTokenStream<'_> {
    pub(super) fn section_name(&mut self) -> Option<DebugName> {
        let word = self.word();
        if self.token != Token::DotWord || word.contains(':') || DataType::from_word(word).is_some() {
            return None;
        }
        self.bump();
        Some(DebugName(word.into()))
    }

    pub(super) fn section(&mut self) -> Parsed<Section> {
        let start = self.span.start;
        self.expect_word(".section")?;
        let name = self.section_name().ok_or_else(|| self.expected("a section's name, such as `.debug_info`"))?;
        if self.is_skimming {
            self.skip_braces()?;
            return Ok(Section { name, entries: Vec::new(), span: self.since(start), id: Identity::new() });
        }
        self.expect(Token::OpenBrace, "`{`")?;
        let mut content = SectionContent::default();
        while !self.eat(Token::CloseBrace) {
            self.quick_section_lines(&mut content);
            if let Some(ty) = self.eat_with(DataType::from_word) {
                self.section_data(ty, &mut content)?;
            } else if self.at_name() {
                content.push(SectionEntry::Label(self.name()?));
                self.expect(Token::Colon, "`:`")?;
            } else {
                return Err(self.expected("`.b8`, `.b16`, `.b32`, `.b64`, a label or `}`"));
            }
        }
        Ok(Section { name, entries: content.finish(), span: self.since(start), id: Identity::new() })
    }

    #[inline]
    fn section_data(&mut self, ty: DataType, content: &mut SectionContent) -> Parsed<()> {
        while matches!(self.token, Token::Number | Token::Minus) {
            let negative = self.eat(Token::Minus);
            content.push(SectionEntry::Integer(ty, self.integer_literal(negative)?));
            if !self.eat(Token::Comma) {
                return Ok(());
            }
            if !matches!(self.token, Token::Number | Token::Minus) {
                return Err(self.expected("a number"));
            }
        }
        let name = match self.section_name() {
            Some(section) => section,
            None => {
                let label = self.name()?;
                if self.eat(Token::Minus) {
                    content.push(SectionEntry::Difference(ty, Box::new((label, self.name()?))));
                    return Ok(());
                }
                label.into()
            }
        };
        content.push(SectionEntry::Address(ty, name, self.debug_offset()?));
        Ok(())
    }
}
