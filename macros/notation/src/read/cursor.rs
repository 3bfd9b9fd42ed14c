//! The cursor on which all of `read` parses: a position in a list of tokens. Looking ahead is done on a copy.

use crate::diagnostic::{Result, fail};
use crate::spelling::starts_with_digit;
use crate::token::{Delimiter, Location, Text, Token, TokenKind};

/// The most tokens of a set's name or a heading.
const MAX_LOOKAHEAD: usize = 48;

/// The most characters of a token that a message quotes.
const MAX_QUOTED: usize = 60;

#[derive(Clone, Copy)]
pub struct Cursor<'a> {
    rest: &'a [Token],
    /// Where a diagnostic points when no token is left.
    end: Location,
}

impl<'a> Cursor<'a> {
    /// `outer` is where to point if there are no tokens.
    pub fn new(tokens: &'a [Token], outer: Location) -> Self {
        Self { rest: tokens, end: tokens.last().map_or(outer, |last| last.location) }
    }

    pub fn is_empty(&self) -> bool {
        self.rest.is_empty()
    }

    pub fn location(&self) -> Location {
        self.rest.first().map_or(self.end, |token| token.location)
    }

    fn peek(&self) -> Option<&'a TokenKind> {
        self.rest.first().map(|token| &token.kind)
    }

    /// A copy that sees only the next few tokens, so that asking at each token what begins there stays linear.
    pub fn lookahead(&self) -> Self {
        Self { rest: &self.rest[..self.rest.len().min(MAX_LOOKAHEAD)], end: self.end }
    }

    pub fn is_after_space(&self) -> bool {
        self.rest.first().is_some_and(|token| token.is_after_space)
    }

    /// The approximate cost of copying the remaining tokens, for the block's budget.
    pub fn size(&self) -> usize {
        let mut size = self.rest.len();
        for token in self.rest {
            match &token.kind {
                TokenKind::Group(_, inner) => size += Self::new(inner, self.end).size(),
                TokenKind::String(text) => size += text.len() / 16,
                TokenKind::Word(_) | TokenKind::Punct(_) => {}
            }
        }
        size
    }

    pub fn skip(&mut self, count: usize) {
        self.rest = &self.rest[count.min(self.rest.len())..];
    }

    /// The tokens that were consumed since `earlier`.
    pub fn since(&self, earlier: Self) -> &'a [Token] {
        &earlier.rest[..earlier.rest.len() - self.rest.len()]
    }

    /// The remaining tokens without their trailing comma. `None` if they have none.
    pub fn before_last_comma(&self) -> Option<Self> {
        match self.rest {
            [before @ .., Token { kind: TokenKind::Punct(','), .. }] => Some(Self::new(before, self.location())),
            _ => None,
        }
    }

    /// Whether this punctuation comes next.
    pub fn at(&self, puncts: &str) -> bool {
        let mut tokens = self.rest.iter();
        puncts.chars().all(|wanted| match tokens.next() {
            Some(Token { kind: TokenKind::Punct(found), .. }) => *found == wanted,
            _ => false,
        })
    }

    pub fn eat(&mut self, puncts: &str) -> bool {
        let is_next = self.at(puncts);
        if is_next {
            self.skip(puncts.len());
        }
        is_next
    }

    pub fn expect(&mut self, puncts: &str) -> Result<()> {
        if self.eat(puncts) { Ok(()) } else { self.expected(&format!("`{puncts}`")) }
    }

    pub fn peek_word(&self) -> Option<&'a str> {
        match self.peek()? {
            TokenKind::Word(word) => Some(word),
            _ => None,
        }
    }

    pub fn at_digit(&self) -> bool {
        self.peek_word().is_some_and(starts_with_digit)
    }

    pub fn eat_any_word(&mut self) -> Option<&'a str> {
        let word = self.peek_word()?;
        self.skip(1);
        Some(word)
    }

    pub fn eat_word(&mut self, word: &str) -> bool {
        let is_next = self.peek_word() == Some(word);
        if is_next {
            self.skip(1);
        }
        is_next
    }

    /// Reads any word. `wanted` describes it for the error message.
    pub fn word(&mut self, wanted: &str) -> Result<&'a str> {
        match self.eat_any_word() {
            Some(word) => Ok(word),
            None => self.expected(wanted),
        }
    }

    /// Any word, with its location.
    pub fn name(&mut self, wanted: &str) -> Result<Text> {
        let location = self.location();
        Ok(Text { value: self.word(wanted)?.to_owned(), location })
    }

    /// The word after this punctuation, if both come next.
    pub fn eat_prefixed(&mut self, puncts: &str) -> Option<&'a str> {
        let mut ahead = *self;
        if !ahead.eat(puncts) {
            return None;
        }
        let word = ahead.eat_any_word()?;
        *self = ahead;
        Some(word)
    }

    /// An operand's name: `a`, `a-desc`.
    pub fn hyphenated(&mut self, wanted: &str) -> Result<String> {
        let mut name = self.word(wanted)?.to_owned();
        while let Some(part) = self.eat_prefixed("-") {
            name.push('-');
            name += part;
        }
        Ok(name)
    }

    /// A modifier after its dot: `shared::cta`, `sp::2:4`.
    pub fn qualified(&mut self, wanted: &str) -> Result<String> {
        let mut text = self.word(wanted)?.to_owned();
        loop {
            let separator = if self.at("::") || !text.contains("::") { "::" } else { ":" };
            let Some(piece) = self.eat_prefixed(separator) else { return Ok(text) };
            text += separator;
            text += piece;
        }
    }

    pub fn integer(&mut self) -> Result<i64> {
        let sign = if self.eat("-") { -1 } else { 1 };
        let word = self.peek_word().unwrap_or_default();
        let magnitude = match word.strip_prefix("0x") {
            Some(digits) => i64::from_str_radix(digits, 16),
            None => word.parse(),
        };
        let Ok(magnitude) = magnitude else { return self.expected("a number") };
        self.skip(1);
        Ok(sign * magnitude)
    }

    pub fn eat_string(&mut self) -> Option<Text> {
        let TokenKind::String(value) = self.peek()? else { return None };
        let text = Text { value: value.clone(), location: self.location() };
        self.skip(1);
        Some(text)
    }

    /// The inside of the next token, if that is such a group.
    pub fn peek_group(&self, delimiter: Delimiter) -> Option<Self> {
        match self.peek()? {
            TokenKind::Group(found, inner) if *found == delimiter => Some(Self::new(inner, self.location())),
            _ => None,
        }
    }

    pub fn eat_group(&mut self, delimiter: Delimiter) -> Option<Self> {
        self.eat_group_if(delimiter, |_| true)
    }

    pub fn eat_group_if(&mut self, delimiter: Delimiter, is_wanted: impl FnOnce(&Self) -> bool) -> Option<Self> {
        let inner = self.peek_group(delimiter)?;
        if !is_wanted(&inner) {
            return None;
        }
        self.skip(1);
        Some(inner)
    }

    pub fn group(&mut self, delimiter: Delimiter, wanted: &str) -> Result<Self> {
        match self.eat_group(delimiter) {
            Some(inner) => Ok(inner),
            None => self.expected(wanted),
        }
    }

    /// Parses with `read`, and fails if any token remains.
    pub fn whole<T>(mut self, read: impl FnOnce(&mut Self) -> Result<T>) -> Result<T> {
        let value = read(&mut self)?;
        if self.is_empty() { Ok(value) } else { self.expected("nothing more here") }
    }

    /// Parses all remaining tokens as a list with `separator`, which may also follow the last element.
    pub fn separated<T>(mut self, separator: &str, mut read: impl FnMut(&mut Self) -> Result<T>) -> Result<Vec<T>> {
        let mut elements = Vec::new();
        while !self.is_empty() {
            elements.push(read(&mut self)?);
            if !self.is_empty() {
                self.expect(separator)?;
            }
        }
        Ok(elements)
    }

    /// One element, and another for each `separator` that follows.
    pub fn one_or_more<T>(&mut self, separator: &str, mut read: impl FnMut(&mut Self) -> Result<T>) -> Result<Vec<T>> {
        let mut elements = vec![read(self)?];
        while self.eat(separator) {
            elements.push(read(self)?);
        }
        Ok(elements)
    }

    pub fn expected<T>(&self, wanted: &str) -> Result<T> {
        if self.is_empty() {
            return fail(self.end, format!("expected {wanted} after this"));
        }
        let found: String = spell(&self.rest[..1]).trim_end().chars().take(MAX_QUOTED).collect();
        fail(self.location(), format!("expected {wanted}, found `{found}`"))
    }
}

/// The tokens as text, with a space after each comma.
pub fn spell(tokens: &[Token]) -> String {
    let mut text = String::new();
    for token in tokens {
        match &token.kind {
            TokenKind::Word(word) => text += word,
            TokenKind::Punct(',') => text += ", ",
            TokenKind::Punct(punct) => text.push(*punct),
            TokenKind::String(value) => text += &format!("{value:?}"),
            TokenKind::Group(delimiter, inner) => {
                let (open, close) = match delimiter {
                    Delimiter::Parenthesis => ('(', ')'),
                    Delimiter::Bracket => ('[', ']'),
                    Delimiter::Brace => ('{', '}'),
                };
                let inner = spell(inner);
                text.push(open);
                text += inner.trim_end();
                text.push(close);
                // The space of `{b,} c` goes after the brace.
                if inner.ends_with(' ') {
                    text.push(' ');
                }
            }
        }
    }
    text
}
