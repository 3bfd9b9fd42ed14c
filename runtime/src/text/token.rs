//! Tokens as users see them.

use std::fmt;

use super::{ShortText, Span, Spanned, Token};

/// A token of PTX.
#[derive(Clone, Debug, Eq)]
pub struct PtxToken {
    kind: PtxTokenKind,
    text: ShortText,
    span: Span,
}

/// What sort of token a [`PtxToken`] is.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum PtxTokenKind {
    /// An identifier, or an opcode without modifiers: `%r1`, `ret`.
    Name,
    /// An opcode with its modifiers, or any name that dotted words follow without a space: `ld.global.u32`.
    Mnemonic,
    /// A directive, or a modifier that stands apart: `.reg`.
    DotWord,
    /// An integer or floating-point literal, without its sign.
    Number,
    /// A string with its quotes, or an embedded source with its `.source_begin` and `.source_end`.
    String,
    /// Punctuation or an operator.
    Punctuation,
    /// Text that is no part of PTX.
    Invalid,
}

impl PtxToken {
    pub(crate) fn new(token: Token, text: &str, span: Span) -> Self {
        let kind = match token {
            Token::Name => PtxTokenKind::Name,
            Token::Mnemonic => PtxTokenKind::Mnemonic,
            Token::DotWord => PtxTokenKind::DotWord,
            Token::Number => PtxTokenKind::Number,
            Token::String | Token::EmbeddedSource => PtxTokenKind::String,
            Token::UnclosedComment | Token::Preprocessor | Token::Unknown => PtxTokenKind::Invalid,
            _ => PtxTokenKind::Punctuation,
        };
        Self { kind, text: text.into(), span }
    }

    /// What sort of token it is.
    pub fn kind(&self) -> PtxTokenKind {
        self.kind
    }

    /// How it is spelled.
    pub fn as_str(&self) -> &str {
        self.text.as_str()
    }
}

impl PartialEq for PtxToken {
    fn eq(&self, other: &Self) -> bool {
        self.text == other.text
    }
}

impl Spanned for PtxToken {
    fn span(&self) -> Span {
        self.span
    }
}

impl fmt::Display for PtxToken {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.as_str())
    }
}
