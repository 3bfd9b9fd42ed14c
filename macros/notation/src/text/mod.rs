//! Makes tokens of a block's text, as it is really copied. A [`Location`] is a range of its bytes.

mod lexer;
mod strings;

use std::mem;
use std::ops::Range;

use lexer::Lexeme;
use logos::Logos;

use crate::MAX_TEXT_BYTES;
use crate::diagnostic::{Diagnostic, Result, fail, fail_with_help};
use crate::token::{Delimiter, Location, MAX_DEPTH, Token, TokenKind};

/// The tokens that Rust would make of the same text, if it were clean.
pub fn tokenize(text: &str) -> std::result::Result<Vec<Token>, Diagnostic> {
    if text.len() > MAX_TEXT_BYTES {
        let message = format!("a block has at most {MAX_TEXT_BYTES} bytes, and this one has {}", text.len());
        return fail_with_help(Location::default(), message, "give each instruction a block of its own");
    }
    let mut tree = TreeBuilder::default();
    let mut is_in_word = false;
    for (lexeme, range) in Lexeme::lexer(text).spanned() {
        let slice = &text[range.clone()];
        let location = location(range);
        let Ok(lexeme) = lexeme else { return foreign_character(slice, location) };
        match lexeme {
            Lexeme::Invisible => continue,
            Lexeme::Space | Lexeme::LineBreak => {}
            Lexeme::Word if is_in_word => tree.extend_word(slice, location),
            Lexeme::Word => tree.push(TokenKind::Word(slice.to_owned()), location),
            Lexeme::Punct(mark) => tree.punct(mark, location)?,
            Lexeme::Ellipsis => {
                for _ in 0..3 {
                    tree.push(TokenKind::Punct('.'), location);
                }
            }
            Lexeme::LineComment | Lexeme::BlockComment(true) => tree.comment(slice, location),
            Lexeme::String(true) => tree.string(slice, location)?,
            Lexeme::BlockComment(false) => return fail_with_help(location, "this comment never ends", "add `*/`"),
            Lexeme::String(false) => return fail_with_help(location, "this string never ends", "add `\"`"),
        }
        is_in_word = lexeme == Lexeme::Word;
    }
    tree.finish()
}

fn location(range: Range<usize>) -> Location {
    Location { start: range.start as u32, end: range.end as u32 }
}

fn foreign_character<T>(slice: &str, location: Location) -> Result<T> {
    let character = slice.chars().next().unwrap_or_default();
    let message = if character.is_ascii_graphic() {
        format!("the notation has no {character:?}")
    } else {
        format!("the notation has no character U+{:04X}", u32::from(character))
    };
    fail_with_help(location, message, "remove it, or put `//` before it if it is in prose")
}

/// Gathers tokens into their groups.
#[derive(Default)]
struct TreeBuilder {
    /// Those of the innermost open group.
    tokens: Vec<Token>,
    open_groups: Vec<OpenGroup>,
}

struct OpenGroup {
    opening: char,
    location: Location,
    /// The tokens before it, in the group around it.
    before: Vec<Token>,
}

impl TreeBuilder {
    fn push(&mut self, kind: TokenKind, location: Location) {
        self.tokens.push(Token { kind, location });
    }

    fn extend_word(&mut self, rest: &str, rest_location: Location) {
        if let Some(Token { kind: TokenKind::Word(word), location }) = self.tokens.last_mut() {
            word.push_str(rest);
            location.end = rest_location.end;
        }
    }

    fn punct(&mut self, mark: char, location: Location) -> Result<()> {
        match mark {
            '(' | '[' | '{' => return self.open(mark, location),
            ')' => return self.close(mark, Delimiter::Parenthesis, location),
            ']' => return self.close(mark, Delimiter::Bracket, location),
            '}' => return self.close(mark, Delimiter::Brace, location),
            _ => self.push(TokenKind::Punct(mark), location),
        }
        Ok(())
    }

    fn open(&mut self, opening: char, location: Location) -> Result<()> {
        if self.open_groups.len() > MAX_DEPTH {
            return fail(location, format!("brackets nest more than {MAX_DEPTH} deep"));
        }
        self.open_groups.push(OpenGroup { opening, location, before: mem::take(&mut self.tokens) });
        Ok(())
    }

    fn close(&mut self, closing: char, delimiter: Delimiter, location: Location) -> Result<()> {
        let Some(group) = self.open_groups.pop() else {
            return fail_with_help(location, format!("this `{closing}` closes nothing"), "remove it");
        };
        if closing != closing_of(group.opening) {
            let message = format!("this `{}` is closed by `{closing}`", group.opening);
            return fail_with_help(group.location, message, format!("add `{}`", closing_of(group.opening)));
        }
        let inner = mem::replace(&mut self.tokens, group.before);
        self.push(TokenKind::Group(delimiter, inner), Location { start: group.location.start, end: location.end });
        Ok(())
    }

    fn string(&mut self, literal: &str, location: Location) -> Result<()> {
        let Some(value) = strings::unquote(literal) else {
            return fail_with_help(location, "this string has an unknown escape", "write a backslash as `\\\\`");
        };
        self.push(TokenKind::String(value), location);
        Ok(())
    }

    /// Adds `#[doc = ".."]` for a doc comment.
    fn comment(&mut self, comment: &str, location: Location) {
        let Some(doc) = strings::doc(comment) else { return };
        self.push(TokenKind::Punct('#'), location);
        if doc.is_inner {
            self.push(TokenKind::Punct('!'), location);
        }
        let content = [TokenKind::Word("doc".into()), TokenKind::Punct('='), TokenKind::String(doc.text)];
        self.push(TokenKind::Group(Delimiter::Bracket, content.map(|kind| Token { kind, location }).into()), location);
    }

    fn finish(self) -> Result<Vec<Token>> {
        let Some(group) = self.open_groups.last() else { return Ok(self.tokens) };
        let message = format!("this `{}` is never closed", group.opening);
        fail_with_help(group.location, message, format!("add `{}`", closing_of(group.opening)))
    }
}

fn closing_of(opening: char) -> char {
    match opening {
        '(' => ')',
        '[' => ']',
        _ => '}',
    }
}
