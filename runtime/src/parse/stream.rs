//! The token cursor, which holds all state of the parser. The other files of `parse/` add the grammar's rules as its
//! methods.

use std::fmt;

use super::reader::SpareLists;
use super::{Matcher, PtxParser, not_ptx};
use crate::diagnostic::{Diagnostic, Diagnostics, PtxParseError};
use crate::table::{Table, Vocabularies};
use crate::text::{NameCache, SourceId, Span, SpecId, Token, next_token, source};

/// The result of a parsing rule. The error is boxed to keep results small, and gets its line and column only when it
/// leaves the crate.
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
    /// The errors that the parser has recovered from so far.
    pub(crate) errors: Diagnostics,
    /// The offset of the `{` of a body that recovery skipped, after an error in the function's header.
    pub(crate) skipped_body: Option<u32>,
    /// The id of the module's source, if the text is a module.
    pub(crate) source: SourceId,
    pub(crate) spec: SpecId,
    /// The instruction set whose blocks may declare types. `vocabularies` caches those declarations on first use.
    pub(super) set: &'static Table,
    pub(super) vocabularies: Option<Vocabularies>,
    /// Whether the current function may declare a special register's name, and so needs the pass in `shadowing.rs`.
    pub(crate) may_shadow_specials: bool,
    /// Whether bodies and sections are left empty, for an outline.
    pub(super) is_skimming: bool,
    /// Whether the text is a guessed correction, for which it only matters whether it parses.
    pub(super) is_trial: bool,
    pub(super) spare_lists: SpareLists,
}

impl<'a> PtxTokenStream<'a> {
    /// The tokens of `text`. A leading byte-order mark and trailing NULs are skipped.
    pub fn new(text: &'a str) -> Self {
        if let Err(error) = not_ptx::check_size(text.len()) {
            return Self { errors: (*error).into(), ..Self::at("", 0) };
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
            errors: Diagnostics::default(),
            skipped_body: None,
            source: SourceId::default(),
            spec: SpecId::default(),
            set: &Table::Loaded,
            vocabularies: None,
            may_shadow_specials: false,
            is_skimming: false,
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

    /// Moves the cursor to `offset`, as if all text before it had been consumed.
    pub(crate) fn seek(&mut self, offset: u32) {
        self.span = Span::new(offset, offset);
        self.bump();
    }

    /// The text of the next token.
    #[inline]
    pub(crate) fn word(&self) -> &'a str {
        &self.text[self.span.range()]
    }

    /// The span from `start` to the end of the last consumed token.
    #[inline]
    pub(crate) fn since(&self, start: u32) -> Span {
        Span::new(start, self.previous_end)
    }

    /// Whether the next error's message will be shown. If not, costly explanations are skipped.
    pub(super) fn needs_messages(&self) -> bool {
        !self.is_trial && !self.errors.is_full()
    }

    /// The token after the next one.
    pub(super) fn peek_second(&self) -> (Token, Span) {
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

    /// Consumes the next token if `read` returns a value for its text.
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
