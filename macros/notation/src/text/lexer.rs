//! The `logos` lexer for a block that is given as text.
//!
//! Its states call one another, so in a debug build a pattern that repeats a group would take stack for each round. The
//! patterns here repeat only single bytes, and callbacks read what can go on without end.

use logos::{Lexer, Logos};

/// A piece of text. The patterns also accept the look-alikes that a browser, a PDF or a word processor makes of ASCII.
#[derive(Logos, Clone, Copy, Debug, PartialEq, Eq)]
pub enum Lexeme {
    #[regex(r"[ \t\x0B\x0C]+")]
    #[regex(r"[\u{A0}\u{1680}\u{2000}-\u{200A}\u{202F}\u{205F}\u{3000}]")]
    Space,
    #[regex(r"\r\n|[\r\n\u{85}\u{2028}\u{2029}]")]
    LineBreak,
    /// A soft hyphen, a byte order mark, or a space or mark without width. It does not end a word.
    #[regex(r"[\u{AD}\u{200B}-\u{200F}\u{2060}\u{FEFF}]")]
    Invisible,
    #[regex(r"[a-zA-Z0-9_]+")]
    Word,
    #[regex(r"[!#$%&'()*+,\-./:;<=>?@\[\]^{|}~]", |lexer| char::from(lexer.slice().as_bytes()[0]))]
    #[regex(r"[\u{2010}-\u{2015}\u{2212}]", |_| '-')]
    #[regex(r"[\u{2018}\u{2019}]", |_| '\'')]
    #[token("\u{2217}", |_| '*')]
    Punct(char),
    #[token("\u{2026}")]
    Ellipsis,
    #[token("//", rest_of_line)]
    LineComment,
    /// The field tells whether it is closed.
    #[token("/*", rest_of_block_comment)]
    BlockComment(bool),
    /// The field tells whether it is closed.
    #[token("\"", |lexer| rest_of_string(lexer, &['"']))]
    #[regex(r"[\u{201C}\u{201D}\u{201E}]", |lexer| rest_of_string(lexer, &['"', '\u{201C}', '\u{201D}']))]
    String(bool),
}

pub fn is_line_break(character: char) -> bool {
    matches!(character, '\r' | '\n' | '\u{85}' | '\u{2028}' | '\u{2029}')
}

/// Whether it is a [`Lexeme::Invisible`].
pub fn is_invisible(character: char) -> bool {
    matches!(character, '\u{AD}' | '\u{200B}'..='\u{200F}' | '\u{2060}' | '\u{FEFF}')
}

fn rest_of_line(lexer: &mut Lexer<'_, Lexeme>) {
    let rest = lexer.remainder();
    lexer.bump(rest.find(is_line_break).unwrap_or(rest.len()));
}

/// Comments nest, as in Rust.
fn rest_of_block_comment(lexer: &mut Lexer<'_, Lexeme>) -> bool {
    let rest = lexer.remainder().as_bytes();
    let mut depth = 1;
    let mut length = 0;
    while depth > 0 && length < rest.len() {
        match rest[length..] {
            [b'/', b'*', ..] => depth += 1,
            [b'*', b'/', ..] => depth -= 1,
            _ => {
                length += 1;
                continue;
            }
        }
        length += 2;
    }
    lexer.bump(length);
    depth == 0
}

fn rest_of_string(lexer: &mut Lexer<'_, Lexeme>, closing_quotes: &[char]) -> bool {
    let rest = lexer.remainder();
    let mut characters = rest.char_indices();
    while let Some((index, character)) = characters.next() {
        if character == '\\' {
            characters.next();
        } else if closing_quotes.contains(&character) {
            lexer.bump(index + character.len_utf8());
            return true;
        }
    }
    lexer.bump(rest.len());
    false
}
