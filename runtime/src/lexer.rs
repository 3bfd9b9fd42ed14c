//! Cuts text into tokens. White space, comments and `#line` markers are skipped.
//!
//! `tests/suite/tokens.rs` states the tokens as regular expressions, for `logos`. Building that crate here would add a
//! sixth to the time of a clean build. Each `after_*` function gives the rest of the text after a part.

use std::ops::Range;

use crate::Span;
use crate::ascii::{after, after_line, after_word, is_in_word};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Token {
    Name,
    /// A name with its modifiers, as one token so that its match can be remembered.
    Mnemonic,
    DotWord,
    /// Wider than the valid literals, so that a bad one is reported whole.
    Number,
    String,
    Dwarf,
    Comma,
    Semicolon,
    Colon,
    OpenBrace,
    CloseBrace,
    OpenBracket,
    CloseBracket,
    OpenParen,
    CloseParen,
    At,
    Underscore,
    Equals,
    Plus,
    Minus,
    Bang,
    Tilde,
    Question,
    Pipe,
    Less,
    Greater,
    /// A binary operator that has no other use.
    Operator,
    UnclosedComment,
    /// A `#` line that is no marker. Nothing accepts it.
    Preprocessor,
    Unknown,
    End,
}

/// The first token from `offset` on.
pub(crate) fn next_token(text: &str, offset: u32) -> (Token, Span) {
    let mut rest = &text.as_bytes()[offset as usize..];
    loop {
        rest = after(rest, |byte| matches!(byte, b' ' | b'\t' | b'\r' | b'\n' | b'\x0C'));
        let start = text.len() - rest.len();
        let token;
        (token, rest) = match rest {
            [b'/', b'/', ..] => (None, after_line(rest)),
            [b'/', b'*', inside @ ..] => match memchr::memmem::find(inside, b"*/") {
                Some(close) => (None, &inside[close + 2..]),
                None => (Some(Token::UnclosedComment), &[][..]),
            },
            [b'#', ..] => {
                let next_line = after_line(rest);
                let is_marker = is_line_marker(&text[start + 1..text.len() - next_line.len()]);
                ((!is_marker).then_some(Token::Preprocessor), next_line)
            }
            _ => {
                let (token, after_token) = split_token(rest);
                (Some(token), after_token)
            }
        };
        if let Some(token) = token {
            return (token, Span::new(start as u32, (text.len() - rest.len()) as u32));
        }
    }
}

#[inline]
fn split_token(text: &[u8]) -> (Token, &[u8]) {
    let [first, rest @ ..] = text else { return (Token::End, text) };
    let single = match (first, rest) {
        (b'a'..=b'z' | b'A'..=b'Z', _) => {
            let after_name = after_word(rest);
            let after_modifiers = std::iter::successors(after_dot_word(after_name), |it| after_dot_word(it)).last();
            return after_modifiers.map_or((Token::Name, after_name), |rest| (Token::Mnemonic, rest));
        }
        (b'_' | b'$' | b'%', [second, ..]) if is_in_word(*second) => return (Token::Name, after_word(rest)),
        (b'0'..=b'9', _) => return (Token::Number, after_number(text)),
        (b'.', _) => match (after_dot_word(text), rest) {
            // `.5` is a number, and `.2d` a word.
            (Some(word), [b'0'..=b'9', ..]) if after_number(text).len() <= word.len() => {
                return (Token::Number, after_number(text));
            }
            (Some(word), _) => return (Token::DotWord, word),
            (None, _) => Token::Unknown,
        },
        (b'"', _) => {
            return memchr::memchr(b'"', rest)
                .map_or((Token::Unknown, &[]), |close| (Token::String, &rest[close + 1..]));
        }
        (b'@', [b'@', b'D', b'W', b'A', b'R', b'F', rest @ ..]) => return (Token::Dwarf, rest),
        (b'<' | b'>' | b'=' | b'!', [b'=', rest @ ..]) => return (Token::Operator, rest),
        (b'<' | b'>' | b'&' | b'|', [second, rest @ ..]) if second == first => return (Token::Operator, rest),
        (b'*' | b'/' | b'%' | b'&' | b'^', _) => Token::Operator,
        (b',', _) => Token::Comma,
        (b';', _) => Token::Semicolon,
        (b':', _) => Token::Colon,
        (b'{', _) => Token::OpenBrace,
        (b'}', _) => Token::CloseBrace,
        (b'[', _) => Token::OpenBracket,
        (b']', _) => Token::CloseBracket,
        (b'(', _) => Token::OpenParen,
        (b')', _) => Token::CloseParen,
        (b'@', _) => Token::At,
        (b'_', _) => Token::Underscore,
        (b'=', _) => Token::Equals,
        (b'+', _) => Token::Plus,
        (b'-', _) => Token::Minus,
        (b'!', _) => Token::Bang,
        (b'~', _) => Token::Tilde,
        (b'?', _) => Token::Question,
        (b'|', _) => Token::Pipe,
        (b'<', _) => Token::Less,
        (b'>', _) => Token::Greater,
        // With the other bytes of its character.
        _ => return (Token::Unknown, after(rest, |byte| byte & 0xC0 == 0x80)),
    };
    (single, rest)
}

fn after_digits(text: &[u8]) -> &[u8] {
    after(text, |byte| byte.is_ascii_digit())
}

/// `.u32`, `.L2::64B`, `.sp::2:4`, `.const[2]`
fn after_dot_word(text: &[u8]) -> Option<&[u8]> {
    let after_prefixed = |rest, prefix: &[u8]| {
        let word = <[u8]>::strip_prefix(rest, prefix)?;
        Some(after_word(word)).filter(|rest| rest.len() < word.len())
    };
    if let Some([b'0'..=b'9', b']', rest @ ..] | [b'1'..=b'9', b'0'..=b'9', b']', rest @ ..]) =
        text.strip_prefix(b".const[")
    {
        return Some(rest);
    }
    let mut rest = after_prefixed(text, b".")?;
    while let Some(qualified) = after_prefixed(rest, b"::") {
        rest = if let [b':', b'0'..=b'9', ..] = qualified { after_digits(&qualified[1..]) } else { qualified };
    }
    Some(rest)
}

/// Digits and letters, or a decimal float if that is longer.
fn after_number(text: &[u8]) -> &[u8] {
    let whole = after_digits(text);
    let mantissa = whole.strip_prefix(b".").map_or(whole, after_digits);
    let float = match mantissa {
        [b'e' | b'E', b'+' | b'-', b'0'..=b'9', rest @ ..] | [b'e' | b'E', b'0'..=b'9', rest @ ..] => {
            after_digits(rest)
        }
        _ => mantissa,
    };
    let integer = after(whole, |byte| byte.is_ascii_alphanumeric() || byte == b'_');
    if float.len() < integer.len() { float } else { integer }
}

/// Whether what follows a `#` is like `line 7 "file"` or ` 7 "file" 2`.
fn is_line_marker(line: &str) -> bool {
    let line = line.trim_start();
    let is_numbers = |text: &str| text.bytes().all(|byte| byte.is_ascii_digit() || byte.is_ascii_whitespace());
    let mut parts = line.strip_prefix("line").unwrap_or(line).splitn(3, '"');
    let number = parts.next().filter(|number| !number.trim().is_empty());
    number.is_some_and(is_numbers) && parts.nth(1).is_some_and(is_numbers)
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
