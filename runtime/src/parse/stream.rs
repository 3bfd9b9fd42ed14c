//! The cursor over tokens that every parsing function works on.

use std::fmt;

use super::reader::SpareLists;
use super::{Matcher, PtxParser, not_ptx};
use crate::diagnostic::{Diagnostic, Diagnostics, PtxParseError};
use crate::table::{Table, Vocabularies};
use crate::text::{NameCache, SourceId, Span, SpecId, Token, next_token, source};

/// The error is boxed to keep the good path's results small, and gets its line only when it leaves the crate.
pub(crate) type Parsed<T> = Result<T, Box<Diagnostic>>;

/// A cursor over the tokens of a text, from which [`parse`](Self::parse) reads one node after another.
pub struct PtxTokenStream<'a> {
    pub(crate) text: &'a str,
    /// The next token, not yet consumed, and its place.
    pub(crate) token: Token,
    pub(crate) span: Span,
    pub(crate) previous_end: u32,
    pub(crate) matcher: Matcher,
    pub(crate) names: NameCache,
    /// What the parser has recovered from so far.
    pub(crate) faults: Diagnostics,
    /// The `{` of a function that was skipped for a fault in its header.
    pub(crate) skipped_body: Option<u32>,
    /// The module's source, if the text is one.
    pub(crate) source: SourceId,
    pub(crate) spec: SpecId,
    /// The instruction set whose blocks may declare types, and what they declare, once that is asked.
    pub(super) set: &'static Table,
    pub(super) vocabularies: Option<Vocabularies>,
    /// Whether the present function may declare a special register's name.
    pub(crate) may_shadow_specials: bool,
    /// Whether bodies and sections are left empty, for an outline.
    pub(super) skims: bool,
    /// Whether the text is a guess at what was meant, of which it only matters whether it parses.
    pub(super) is_trial: bool,
    pub(super) spare_lists: SpareLists,
}

impl<'a> PtxTokenStream<'a> {
    /// The tokens of `text`. A leading byte-order mark and trailing NULs are skipped.
    pub fn new(text: &'a str) -> Self {
        if let Err(fault) = not_ptx::check_size(text.len()) {
            return Self { faults: (*fault).into(), ..Self::at("", 0) };
        }
        let content = source::content(text);
        Self::at(&text[..content.end], content.start as u32)
    }

    /// The tokens from `offset` on.
    pub(crate) fn at(text: &'a str, offset: u32) -> Self {
        let mut stream = Self {
            text,
            token: Token::End,
            span: Span::default(),
            previous_end: 0,
            matcher: Matcher::default(),
            names: NameCache::default(),
            faults: Diagnostics::default(),
            skipped_body: None,
            source: SourceId::default(),
            spec: SpecId::default(),
            set: &Table::Loaded,
            vocabularies: None,
            may_shadow_specials: false,
            skims: false,
            is_trial: false,
            spare_lists: SpareLists::default(),
        };
        stream.seek(offset);
        stream
    }

    /// Reads the next node.
    ///
    /// # Errors
    /// If the next tokens are not a `T`.
    pub fn parse<T: PtxParser>(&mut self) -> Result<T, PtxParseError> {
        T::parse(self)
    }

    /// Whether no token is left.
    pub fn is_empty(&self) -> bool {
        self.token == Token::End
    }

    /// Consumes the next token and returns its place.
    #[inline]
    pub(crate) fn bump(&mut self) -> Span {
        let consumed = self.span;
        self.previous_end = consumed.end;
        (self.token, self.span) = next_token(self.text, consumed.end);
        consumed
    }

    /// Goes on from `offset`, as if all before it had been consumed.
    pub(crate) fn seek(&mut self, offset: u32) {
        self.span = Span::new(offset, offset);
        self.bump();
    }

    /// The text of the next token.
    #[inline]
    pub(crate) fn word(&self) -> &'a str {
        &self.text[self.span.range()]
    }

    /// From `start` to the end of the last consumed token.
    #[inline]
    pub(crate) fn since(&self, start: u32) -> Span {
        Span::new(start, self.previous_end)
    }

    /// Whether anyone will read the words of the next fault.
    pub(super) fn explains(&self) -> bool {
        !self.is_trial && !self.faults.is_full()
    }

    /// The token after the next one.
    pub(super) fn second(&self) -> (Token, Span) {
        next_token(self.text, self.span.end)
    }

    /// Whether a line break comes before the next token.
    pub(crate) fn at_line_start(&self) -> bool {
        self.text[self.previous_end as usize..self.span.start as usize].contains('\n')
    }

    #[inline]
    pub(crate) fn eat(&mut self, token: Token) -> bool {
        let found = self.token == token;
        if found {
            self.bump();
        }
        found
    }

    #[inline]
    pub(crate) fn eat_word(&mut self, word: &str) -> bool {
        let found = self.word() == word;
        if found {
            self.bump();
        }
        found
    }

    /// Consumes the next token if `read` makes something of it.
    #[inline]
    pub(crate) fn eat_with<T>(&mut self, read: impl FnOnce(&str) -> Option<T>) -> Option<T> {
        let value = read(self.word())?;
        self.bump();
        Some(value)
    }
}

impl fmt::Debug for PtxTokenStream<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("PtxTokenStream").field("next", &self.word()).finish_non_exhaustive()
    }
}
