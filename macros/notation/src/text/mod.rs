//! Tokenizes a block that is given as text: a spec, or a string or a file in the macro.
//!
//! It tolerates what copying from the manual adds, such as headings and typographic characters. A [`Location`] is a
//! range of the text's bytes.

mod lexer;
mod prose;
mod strings;

use std::mem;
use std::ops::Range;

use lexer::Lexeme;
use logos::Logos;

use crate::diagnostic::{Diagnostic, Result, fail, fail_with_help};
use crate::token::{Delimiter, Location, MAX_DEPTH, Token, TokenKind};
use crate::{MAX_TEXT_BYTES, MAX_WORD_BYTES};

/// The tokens that Rust would make of the same text, if it were clean. Headings and code fences make none.
pub fn tokenize(text: &str) -> std::result::Result<Vec<Token>, Diagnostic> {
    if text.len() > MAX_TEXT_BYTES {
        let message = format!("a block has at most {MAX_TEXT_BYTES} bytes, and this one has more");
        return fail_with_help(Location::default(), message, "give each instruction a block of its own");
    }
    let mut tree = TreeBuilder::default();
    let mut is_in_word = false;
    let mut is_at_line_start = true;
    let mut lexer = Lexeme::lexer(text);
    loop {
        if is_at_line_start && tree.can_begin_statement() {
            lexer.bump(prose::length(lexer.remainder()).unwrap_or(0));
        }
        let Some(lexeme) = lexer.next() else { return tree.finish() };
        let slice = lexer.slice();
        let location = location(lexer.span());
        is_at_line_start = lexeme == Ok(Lexeme::LineBreak);
        let Ok(lexeme) = lexeme else { return foreign_character(slice, location) };
        match lexeme {
            Lexeme::Invisible => continue,
            Lexeme::Space | Lexeme::LineBreak => tree.is_after_space = true,
            Lexeme::Word => tree.word(slice, location, is_in_word)?,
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
    /// The tokens of the innermost open group.
    tokens: Vec<Token>,
    open_groups: Vec<OpenGroup>,
    is_after_space: bool,
}

struct OpenGroup {
    opening: char,
    location: Location,
    /// The tokens before it, in the group around it.
    before: Vec<Token>,
}

impl TreeBuilder {
    fn push(&mut self, kind: TokenKind, location: Location) {
        self.tokens.push(Token { kind, location, is_after_space: mem::take(&mut self.is_after_space) });
    }

    /// Whether no bracket is open, and no operand is awaited.
    fn can_begin_statement(&self) -> bool {
        let awaits_more = matches!(self.tokens.last(), Some(Token { kind: TokenKind::Punct(',' | '|' | '='), .. }));
        self.open_groups.is_empty() && !awaits_more
    }

    /// Adds a word, or the rest of one that an invisible character has cut.
    fn word(&mut self, text: &str, mut location: Location, is_rest: bool) -> Result<()> {
        let mut word = text.to_owned();
        if is_rest && let Some(Token { kind: TokenKind::Word(beginning), location: first, .. }) = self.tokens.pop() {
            word = beginning + text;
            location.start = first.start;
        }
        if word.len() > MAX_WORD_BYTES {
            return fail(location, format!("a word has at most {MAX_WORD_BYTES} characters"));
        }
        self.push(TokenKind::Word(word), location);
        Ok(())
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
        self.push(
            TokenKind::Group(
                Delimiter::Bracket,
                content.map(|kind| Token { kind, location, is_after_space: false }).into(),
            ),
            location,
        );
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
