//! Extracts the values of string literals and doc comments for the tokenizer.

use std::str::Chars;

/// The value of a string with its quotes, whose escapes are Rust's. `None` if one is not.
pub fn unquote(literal: &str) -> Option<String> {
    let mut characters = literal.chars();
    characters.next();
    characters.next_back();
    let mut value = String::new();
    while let Some(character) = characters.next() {
        if character != '\\' {
            value.push(character);
        } else if characters.as_str().starts_with(['\r', '\n']) {
            characters = characters.as_str().trim_start().chars();
        } else {
            value.push(escaped(&mut characters)?);
        }
    }
    // It may become a message, which is one line.
    Some(without_controls(&value).replace('\n', " "))
}

/// The character that the text after a backslash stands for.
fn escaped(characters: &mut Chars<'_>) -> Option<char> {
    let (digits, rest) = match characters.next()? {
        'n' => return Some('\n'),
        'r' => return Some('\r'),
        't' => return Some('\t'),
        '0' => return Some('\0'),
        mark @ ('\\' | '\'' | '"') => return Some(mark),
        'x' => characters.as_str().split_at_checked(2)?,
        'u' => characters.as_str().strip_prefix('{')?.split_once('}')?,
        _ => return None,
    };
    *characters = rest.chars();
    char::from_u32(u32::from_str_radix(digits, 16).ok()?)
}

/// A doc comment.
pub struct Doc {
    /// Whether it is about the block, as `//!` is.
    pub is_inner: bool,
    pub text: String,
}

/// Reads a comment with its delimiters. `None` if it is not a doc comment.
pub fn doc(comment: &str) -> Option<Doc> {
    let (body, marker) = match comment.strip_prefix("/*") {
        Some(rest) => (rest.strip_suffix("*/")?, '*'),
        None => (comment.strip_prefix("//")?, '/'),
    };
    if let Some(text) = body.strip_prefix('!') {
        return Some(Doc { is_inner: true, text: without_controls(text) });
    }
    let text = body.strip_prefix(marker)?;
    if text.starts_with(marker) || (marker == '*' && text.is_empty()) {
        return None;
    }
    Some(Doc { is_inner: false, text: without_controls(text) })
}

/// The text without control characters, except for line feeds.
fn without_controls(text: &str) -> String {
    let mut clean = String::new();
    for character in text.replace("\r\n", "\n").chars() {
        let turns_direction = matches!(character, '\u{202A}'..='\u{202E}' | '\u{2066}'..='\u{2069}');
        clean.push(match character {
            '\t' => ' ',
            _ if super::lexer::is_line_break(character) => '\n',
            _ if character.is_control() || turns_direction => char::REPLACEMENT_CHARACTER,
            _ => character,
        });
    }
    clean
}
