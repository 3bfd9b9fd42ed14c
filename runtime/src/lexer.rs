//! Cuts text into tokens. White space, comments and `#line` markers are skipped.

use std::fmt;
use std::ops::Range;

use logos::{Filter, Lexer, Logos};

use crate::ast::ShortText;
use crate::{Span, Spanned};

#[derive(Logos, Clone, Copy, Debug, PartialEq, Eq)]
#[logos(skip r"[ \t\r\n\x0C]+")]
pub(crate) enum Token {
    #[regex(r"[a-zA-Z][a-zA-Z0-9_$]*|[_$%][a-zA-Z0-9_$]+")]
    Name,
    /// A name with its modifiers, as one token so that its match can be remembered.
    #[regex(r"[a-zA-Z][a-zA-Z0-9_$]*(\.[a-zA-Z0-9_$]+(::[a-zA-Z0-9_$]+(:[0-9]+)?)*)+")]
    Mnemonic,
    #[regex(r"\.[a-zA-Z0-9_$]+(::[a-zA-Z0-9_$]+(:[0-9]+)?)*", priority = 1)]
    DotWord,
    /// Wider than the valid literals, so that a bad one is reported whole.
    #[regex(r"[0-9][a-zA-Z0-9_]*", priority = 2)]
    #[regex(r"([0-9]+\.[0-9]*|\.[0-9]+)([eE][+-]?[0-9]+)?|[0-9]+[eE][+-][0-9]+", priority = 3)]
    Number,
    #[regex(r#""[^"]*""#)]
    String,
    #[token("@@DWARF")]
    Dwarf,
    #[token(",")]
    Comma,
    #[token(";")]
    Semicolon,
    #[token(":")]
    Colon,
    #[token("{")]
    OpenBrace,
    #[token("}")]
    CloseBrace,
    #[token("[")]
    OpenBracket,
    #[token("]")]
    CloseBracket,
    #[token("(")]
    OpenParen,
    #[token(")")]
    CloseParen,
    #[token("@")]
    At,
    #[token("_")]
    Underscore,
    #[token("=")]
    Equals,
    #[token("+")]
    Plus,
    #[token("-")]
    Minus,
    #[token("!")]
    Bang,
    #[token("~")]
    Tilde,
    #[token("?")]
    Question,
    #[token("|")]
    Pipe,
    #[token("<")]
    Less,
    #[token(">")]
    Greater,
    /// A binary operator that has no other use.
    #[regex(r"[*/%&^]|<<|>>|<=|>=|==|!=|&&|\|\|")]
    Operator,
    #[token("//", line_comment)]
    #[token("/*", block_comment)]
    UnclosedComment,
    #[token("#", line_marker)]
    Preprocessor,
    Unknown,
    End,
}

fn rest_of_line<'a>(lexer: &Lexer<'a, Token>) -> &'a str {
    let rest = lexer.remainder();
    &rest[..memchr::memchr(b'\n', rest.as_bytes()).unwrap_or(rest.len())]
}

fn line_comment(lexer: &mut Lexer<'_, Token>) -> Filter<()> {
    lexer.bump(rest_of_line(lexer).len());
    Filter::Skip
}

fn block_comment(lexer: &mut Lexer<'_, Token>) -> Filter<()> {
    let close = lexer.remainder().find("*/");
    lexer.bump(close.map_or(lexer.remainder().len(), |at| at + 2));
    if close.is_some() { Filter::Skip } else { Filter::Emit(()) }
}

/// Skips `#line 7 "file"` and `# 7 "file" 2`. Any other `#` line becomes one token, which nothing accepts.
fn line_marker(lexer: &mut Lexer<'_, Token>) -> Filter<()> {
    let line = rest_of_line(lexer);
    lexer.bump(line.len());
    let line = line.trim_start();
    let is_numbers = |text: &str| text.bytes().all(|byte| byte.is_ascii_digit() || byte.is_ascii_whitespace());
    let mut parts = line.strip_prefix("line").unwrap_or(line).splitn(3, '"');
    match (parts.next(), parts.nth(1)) {
        (Some(number), Some(flags)) if !number.trim().is_empty() && is_numbers(number) && is_numbers(flags) => {
            Filter::Skip
        }
        _ => Filter::Emit(()),
    }
}

/// The comments and `#line` markers in `range`, which must begin between tokens.
pub(crate) fn comments(text: &str, range: Range<usize>) -> impl Iterator<Item = Range<usize>> {
    let (mut at, text) = (range.start, &text[..range.end]);
    std::iter::from_fn(move || {
        loop {
            let start = at + text[at..].find(['/', '#', '"'])?;
            let rest = &text[start..];
            let length = match rest.as_bytes() {
                [b'/', b'*', ..] => rest[2..].find("*/").map_or(rest.len(), |close| close + 4),
                [b'/', b'/', ..] | [b'#', ..] => rest.lines().next().map_or(0, str::len),
                [first, ..] => {
                    at = start + 1 + if *first == b'"' { rest[1..].find('"')? + 1 } else { 0 };
                    continue;
                }
                [] => return None,
            };
            at = start + length;
            return Some(start..at);
        }
    })
}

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
    /// A word with dotted words glued to it: `ld.global.u32`.
    Mnemonic,
    /// A directive, or a modifier that stands apart: `.reg`.
    DotWord,
    /// An integer or floating-point literal, without its sign.
    Number,
    /// A string, with its quotes.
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
            Token::String => PtxTokenKind::String,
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
