//! The lexer, built with `logos`. The parser asks for one token at a time with [`next_token`]; no list of tokens is
//! kept.
//!
//! The states that `logos` generates call one another, so in a debug build a pattern that repeats a group would use a
//! stack frame for each repetition. The patterns here therefore repeat only single bytes, and callbacks read the tokens
//! that can be of any length.

use std::ops::Range;

use logos::{Lexer, Logos};

use super::Span;
use super::embedded_source::{self, Malformed};

/// The kind of a token. The token's text is found through its span.
#[derive(Logos, Clone, Copy, Debug, PartialEq, Eq)]
#[logos(skip r"[ \t\r\n\x0C]+")]
#[logos(subpattern word = r"[a-zA-Z0-9_$]+")]
#[logos(subpattern dotted = r"\.(?&word)(::(?&word)(:[0-9]+)?)?|\.const\[[1-9]?[0-9]\]")]
#[allow(missing_docs, reason = "most variants are defined by their pattern")]
pub enum Token {
    #[regex(r"[a-zA-Z][a-zA-Z0-9_$]*|[_$%](?&word)")]
    Name,
    /// A name with its modifiers, such as `ld.global.u32`. As one token, it is a key for the matcher's cache.
    #[regex(r"[a-zA-Z][a-zA-Z0-9_$]*(?&dotted)", |lexer| extend(lexer, true))]
    Mnemonic,
    /// `.u32`, `.L2::64B`, `.sp::2:4`, `.const[2]`. `.5` is a number, and `.2d` a word.
    #[regex(r"(?&dotted)", dot_word, priority = 1)]
    DotWord,
    /// The text from `.source_begin` to `.source_end`, with both markers.
    EmbeddedSource,
    /// The pattern also matches invalid literals, so that the parser can report `0xZZ` as a whole.
    #[regex(r"[0-9][a-zA-Z0-9_]*", priority = 2)]
    #[regex(r"([0-9]+\.[0-9]*|\.[0-9]+)([eE][+-]?[0-9]+)?|[0-9]+[eE][+-][0-9]+", priority = 3)]
    Number,
    #[token("\"", |lexer| close(lexer, "\"", Token::String, Token::Unknown))]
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
    /// A comment, or a `#line` marker. [`next_token`] skips both.
    #[token("//", rest_of_line)]
    #[token("/*", |lexer| close(lexer, "*/", Token::Comment, Token::UnclosedComment))]
    Comment,
    UnclosedComment,
    /// A `#` line other than a line marker. The parser rejects it everywhere.
    #[token("#", preprocessor_line)]
    Preprocessor,
    Unknown,
    End,
}

/// What can follow a dotted word within one token.
#[derive(Logos)]
#[logos(subpattern word = r"[a-zA-Z0-9_$]+")]
enum Suffix {
    #[regex(r"::(?&word)(:[0-9]+)?")]
    Qualifier,
    #[regex(r"\.(?&word)|\.const\[[1-9]?[0-9]\]")]
    Modifier,
}

/// Extends the current token over the `::qualifier`s that follow, and with `takes_modifiers` over `.modifier`s too.
fn extend(lexer: &mut Lexer<'_, Token>, takes_modifiers: bool) {
    while lexer.remainder().starts_with(['.', ':']) {
        let mut suffixes = Suffix::lexer(lexer.remainder());
        match suffixes.next() {
            Some(Ok(Suffix::Qualifier)) if !lexer.slice().ends_with(']') => {}
            Some(Ok(Suffix::Modifier)) if takes_modifiers => {}
            _ => return,
        }
        lexer.bump(suffixes.span().end);
    }
}

/// Finishes a dotted word. After `.source_begin`, the token extends over the whole embedded source.
fn dot_word(lexer: &mut Lexer<'_, Token>) -> Token {
    extend(lexer, false);
    if lexer.slice() != embedded_source::BEGIN {
        return Token::DotWord;
    }
    let (token, length) = match embedded_source::find(lexer.remainder()) {
        Ok(extent) => (Token::EmbeddedSource, extent.end),
        Err(Malformed::NeverEnds) => (Token::Unknown, lexer.remainder().len()),
        Err(Malformed::TextOnFirstLine) => (Token::DotWord, 0),
    };
    lexer.bump(length);
    token
}

/// Extends the token through `closer` and returns `closed`. Without a `closer`, takes the rest of the text and returns
/// `unclosed`.
fn close(lexer: &mut Lexer<'_, Token>, closer: &str, closed: Token, unclosed: Token) -> Token {
    let rest = lexer.remainder();
    let Some(at) = rest.find(closer) else {
        lexer.bump(rest.len());
        return unclosed;
    };
    lexer.bump(at + closer.len());
    closed
}

fn rest_of_line(lexer: &mut Lexer<'_, Token>) {
    let rest = lexer.remainder();
    lexer.bump(memchr::memchr(b'\n', rest.as_bytes()).unwrap_or(rest.len()));
}

fn preprocessor_line(lexer: &mut Lexer<'_, Token>) -> Token {
    rest_of_line(lexer);
    if is_line_marker(&lexer.slice()[1..]) { Token::Comment } else { Token::Preprocessor }
}

/// Whether what follows a `#` is like `line 7 "file"` or ` 7 "file" 2`.
fn is_line_marker(line: &str) -> bool {
    let line = line.trim_start();
    let is_numbers = |text: &str| text.bytes().all(|byte| byte.is_ascii_digit() || byte.is_ascii_whitespace());
    let mut parts = line.strip_prefix("line").unwrap_or(line).splitn(3, '"');
    match (parts.next(), parts.nth(1)) {
        (Some(number), Some(flags)) => !number.trim().is_empty() && is_numbers(number) && is_numbers(flags),
        _ => false,
    }
}

/// The first token or comment from `offset` on.
#[inline]
fn next_token_or_comment(text: &str, offset: u32) -> (Token, Span) {
    let mut lexer = Token::lexer(&text[offset as usize..]);
    let token = lexer.next().map_or(Token::End, |token| token.unwrap_or(Token::Unknown));
    let Range { start, end } = lexer.span();
    (token, Span::new(offset + start as u32, offset + end as u32))
}

/// The first token from `offset` on.
pub fn next_token(text: &str, mut offset: u32) -> (Token, Span) {
    loop {
        match next_token_or_comment(text, offset) {
            (Token::Comment, span) => offset = span.end,
            token => return token,
        }
    }
}

/// The tokens in `range`, which must begin between tokens.
pub fn tokens(text: &str, range: Range<usize>) -> impl Iterator<Item = (Token, Span)> + Clone {
    let text = &text[..range.end];
    let mut offset = range.start as u32;
    std::iter::from_fn(move || {
        let (token, span) = next_token(text, offset);
        offset = span.end;
        if token == Token::End { None } else { Some((token, span)) }
    })
}

/// The text and the span of each token of `text`.
pub(crate) fn token_texts(text: &str) -> impl Iterator<Item = (&str, Span)> {
    tokens(text, 0..text.len()).map(|(_, span)| (&text[span.range()], span))
}

/// The strings and embedded sources in `range`. A line break inside them is content, so the printers must not indent or
/// convert it.
pub(crate) fn verbatim_ranges(text: &str, range: Range<usize>) -> Vec<Range<usize>> {
    // A text without a quote has no embedded source either, since a string that names the language comes first.
    if !text[range.clone()].contains('"') {
        return Vec::new();
    }
    let is_verbatim = |(token, _): &(Token, Span)| matches!(token, Token::String | Token::EmbeddedSource);
    tokens(text, range).filter(is_verbatim).map(|(_, span)| span.range()).collect()
}

/// The comments and `#` lines in `range`, which must begin between tokens. Their line ends are left out.
pub(crate) fn comments(text: &str, range: Range<usize>) -> impl Iterator<Item = Range<usize>> {
    // Most ranges have no comment, and need no lexing.
    let may_have_any = memchr::memchr2(b'/', b'#', &text.as_bytes()[range.clone()]).is_some();
    let text = &text[..range.end];
    let mut offset = if may_have_any { range.start as u32 } else { range.end as u32 };
    std::iter::from_fn(move || {
        loop {
            let (token, span) = next_token_or_comment(text, offset);
            offset = span.end;
            match token {
                Token::End => return None,
                Token::Comment | Token::UnclosedComment | Token::Preprocessor => {
                    let Range { start, end } = span.range();
                    return Some(start..end - usize::from(text[..end].ends_with('\r')));
                }
                _ => {}
            }
        }
    })
}
