//! `.file`, `.loc`, `.section` and `@@DWARF`.

use crate::ast::{DebugName, Dwarf, File, InlinedAt, Loc, Position, Section, SectionEntry};
use crate::lexer::Token;
use crate::stream::Parsed;
use crate::{PtxTokenStream, ScalarType};

fn data_type(word: &str) -> Option<ScalarType> {
    match word {
        ".b8" => Some(ScalarType::B8),
        ".b16" => Some(ScalarType::B16),
        ".b32" => Some(ScalarType::B32),
        ".b64" => Some(ScalarType::B64),
        _ => None,
    }
}

/// A section's entries so far, and the run of bytes after them.
#[derive(Default)]
pub(super) struct SectionContent {
    entries: Vec<SectionEntry>,
    pub(super) bytes: Vec<u8>,
}

impl SectionContent {
    #[inline]
    pub(super) fn push(&mut self, entry: SectionEntry) {
        if let SectionEntry::Integer(ScalarType::B8, literal) = &entry
            && let Some(byte) = literal.as_plain_byte()
        {
            return self.bytes.push(byte);
        }
        self.end_run();
        self.entries.push(entry);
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
    pub(super) fn file(&mut self) -> Parsed<File> {
        let start = self.span.start;
        self.expect_word(".file")?;
        let (index, path) = (self.count()?, self.string()?);
        let mut next_number = || self.eat(Token::Comma).then(|| self.integer_literal(false)).transpose();
        let (timestamp, size) = (next_number()?, next_number()?);
        Ok(File { index, path, timestamp, size, span: self.since(start) })
    }

    #[inline]
    pub(super) fn loc(&mut self) -> Parsed<Loc> {
        let start = self.span.start;
        self.expect_word(".loc")?;
        let position = self.position()?;
        let inlined_at = self.eat(Token::Comma).then(|| self.inlined_at()).transpose()?;
        Ok(Loc { position, inlined_at, span: self.since(start) })
    }

    #[inline]
    fn position(&mut self) -> Parsed<Position> {
        Ok(Position { file: self.count()?, line: self.count()?, column: self.count()? })
    }

    fn inlined_at(&mut self) -> Parsed<Box<InlinedAt>> {
        self.expect_word("function_name")?;
        let (function_name, offset) = (self.debug_name()?, self.debug_offset()?);
        self.expect(Token::Comma, "`,`")?;
        self.expect_word("inlined_at")?;
        Ok(Box::new(InlinedAt { function_name, offset, position: self.position()? }))
    }

    fn section_name(&mut self) -> Option<DebugName> {
        let is_name = |word: &str| !word.contains(':') && data_type(word).is_none();
        let is_dotted = self.token == Token::DotWord;
        self.eat_with(|word| (is_dotted && is_name(word)).then(|| DebugName(word.into())))
    }

    fn debug_name(&mut self) -> Parsed<DebugName> {
        self.section_name().map_or_else(|| self.name().map(DebugName::from), Ok)
    }

    fn debug_offset(&mut self) -> Parsed<u32> {
        if self.eat(Token::Plus) { self.count() } else { Ok(0) }
    }

    pub(super) fn section(&mut self) -> Parsed<Section> {
        let start = self.span.start;
        self.expect_word(".section")?;
        let name = self.section_name().ok_or_else(|| self.expected("a section's name, such as `.debug_info`"))?;
        self.expect(Token::OpenBrace, "`{`")?;
        let mut entries = SectionContent::default();
        while !self.eat(Token::CloseBrace) {
            self.quick_section_lines(&mut entries);
            if let Some(ty) = self.eat_with(data_type) {
                self.section_data(ty, &mut entries)?;
            } else if self.at_name() {
                entries.push(SectionEntry::Label(self.name()?));
                self.expect(Token::Colon, "`:`")?;
            } else {
                return Err(self.expected("`.b8`, `.b16`, `.b32`, `.b64`, a label or `}`"));
            }
        }
        Ok(Section { name, entries: entries.finish(), span: self.since(start) })
    }

    #[inline]
    fn section_data(&mut self, ty: ScalarType, entries: &mut SectionContent) -> Parsed<()> {
        while matches!(self.token, Token::Number | Token::Minus) {
            let negative = self.eat(Token::Minus);
            entries.push(SectionEntry::Integer(ty, self.integer_literal(negative)?));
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
                    entries.push(SectionEntry::Difference(ty, Box::new((label, self.name()?))));
                    return Ok(());
                }
                label.into()
            }
        };
        entries.push(SectionEntry::Address(ty, name, self.debug_offset()?));
        Ok(())
    }

    pub(super) fn dwarf(&mut self) -> Dwarf {
        let start = self.span.start;
        let rest = &self.text[self.span.end as usize..];
        let line = rest.lines().next().unwrap_or_default().trim_end();
        self.seek(self.span.end + line.len() as u32);
        Dwarf { text: line.trim_start().into(), span: self.since(start) }
    }
}
