//! Rust's tokens, recut as the manual means them, and a cursor over them.
//!
//! Nothing here looks at a line, a column or spacing: rust-analyzer and other macros may give none.

use proc_macro2::{Delimiter, Literal, Span, TokenStream, TokenTree};

use crate::errors::{Result, fail};

/// Far beyond the manual, and it keeps every recursion over tokens shallow.
pub const MAX_DEPTH: usize = 32;

#[derive(Clone)]
pub struct Token {
    pub kind: Kind,
    pub span: Span,
}

#[derive(Clone)]
pub enum Kind {
    /// Letters, digits and `_`, also where it starts with a digit.
    Word(String),
    Punct(char),
    Text(Literal),
    Group(Delimiter, Vec<Token>),
}

pub fn recut(stream: TokenStream, depth: usize) -> Result<Vec<Token>> {
    let mut tokens = Vec::new();
    for tree in stream {
        let span = tree.span();
        let mut push = |kind| tokens.push(Token { kind, span });
        match tree {
            TokenTree::Group(_) if depth > MAX_DEPTH => return fail(span, "brackets nest too deeply"),
            TokenTree::Group(group) if group.delimiter() == Delimiter::None => {
                tokens.extend(recut(group.stream(), depth + 1)?)
            }
            TokenTree::Group(group) => push(Kind::Group(group.delimiter(), recut(group.stream(), depth + 1)?)),
            TokenTree::Punct(punct) => push(Kind::Punct(punct.as_char())),
            TokenTree::Literal(literal) if literal.to_string().ends_with(['"', '#', '\'']) => push(Kind::Text(literal)),
            // Rust reads `1.128x256b` as one float, and another macro can make a literal with a sign.
            TokenTree::Literal(_) | TokenTree::Ident(_) => {
                let text = tree.to_string();
                if !text.is_ascii() {
                    return fail(span, "PTX is plain ASCII");
                }
                let is_punct = |character: char| !character.is_ascii_alphanumeric() && character != '_';
                for piece in text.trim_start_matches("r#").split_inclusive(is_punct) {
                    let word = piece.trim_end_matches(is_punct);
                    (!word.is_empty()).then(|| push(Kind::Word(word.into())));
                    piece[word.len()..].chars().for_each(|punct| push(Kind::Punct(punct)));
                }
            }
        }
    }
    Ok(tokens)
}

/// Turns each `<..>` outside attributes into `{..}`. A stray `<` or `>` stays, for the reader to report.
pub fn fold_angles(tokens: Vec<Token>) -> Vec<Token> {
    let (mut folded, mut opens) = (Vec::<Token>::new(), Vec::new());
    for mut token in tokens {
        let is_attribute = matches!(folded.last().map(|last| &last.kind), Some(Kind::Punct('#' | '!')));
        match token.kind {
            Kind::Punct('<') if opens.len() < MAX_DEPTH => opens.push(folded.len()),
            Kind::Punct(';') => opens.clear(),
            Kind::Punct('>') => {
                if let Some(open) = opens.pop() {
                    token = Token {
                        kind: Kind::Group(Delimiter::Brace, folded.split_off(open + 1)),
                        span: folded[open].span,
                    };
                    folded.pop();
                }
            }
            Kind::Group(delimiter, inner) if !is_attribute => token.kind = Kind::Group(delimiter, fold_angles(inner)),
            _ => {}
        }
        folded.push(token);
    }
    folded
}

/// The tokens as text, with a space after each comma.
pub fn spell(tokens: &[Token]) -> String {
    let mut text = String::new();
    for token in tokens {
        match &token.kind {
            Kind::Word(word) => text += word,
            Kind::Punct(',') => text += ", ",
            Kind::Punct(punct) => text.push(*punct),
            Kind::Text(literal) => text += &literal.to_string(),
            Kind::Group(delimiter, inner) => {
                let (open, close) = match delimiter {
                    Delimiter::Parenthesis => ('(', ')'),
                    Delimiter::Bracket => ('[', ']'),
                    _ => ('{', '}'),
                };
                let inner = spell(inner);
                text += &format!("{open}{}{close}{}", inner.trim_end(), if inner.ends_with(' ') { " " } else { "" });
            }
        }
    }
    text
}

#[derive(Clone, Copy)]
pub struct Cursor<'a> {
    pub rest: &'a [Token],
    /// Where to point when nothing is left.
    end: Span,
}

impl<'a> Cursor<'a> {
    pub fn new(tokens: &'a [Token], outer: Span) -> Self {
        Self { rest: tokens, end: tokens.last().map_or(outer, |last| last.span) }
    }

    pub fn is_empty(&self) -> bool {
        self.rest.is_empty()
    }

    pub fn span(&self) -> Span {
        self.rest.first().map_or(self.end, |token| token.span)
    }

    pub fn skip(&mut self, count: usize) {
        self.rest = &self.rest[count.min(self.rest.len())..];
    }

    /// The tokens that were consumed since `earlier`.
    pub fn since(&self, earlier: Self) -> &'a [Token] {
        &earlier.rest[..earlier.rest.len() - self.rest.len()]
    }

    /// Whether this punctuation comes next.
    pub fn at(&self, puncts: &str) -> bool {
        let is_punct = |(at, wanted)| matches!(self.rest.get(at), Some(Token { kind: Kind::Punct(found), .. }) if *found == wanted);
        puncts.chars().enumerate().all(is_punct)
    }

    pub fn eat(&mut self, puncts: &str) -> bool {
        let found = self.at(puncts);
        self.skip(if found { puncts.len() } else { 0 });
        found
    }

    pub fn expect(&mut self, puncts: &str) -> Result<()> {
        if self.eat(puncts) { Ok(()) } else { self.expected(&format!("`{puncts}`")) }
    }

    pub fn peek_word(&self) -> Option<&'a str> {
        if let Kind::Word(word) = &self.rest.first()?.kind { Some(word) } else { None }
    }

    pub fn word(&mut self, wanted: &str) -> Result<&'a str> {
        let Some(word) = self.peek_word() else { return self.expected(wanted) };
        self.skip(1);
        Ok(word)
    }

    pub fn eat_word(&mut self, word: &str) -> bool {
        let found = self.peek_word() == Some(word);
        self.skip(found.into());
        found
    }

    /// The word after this punctuation, if both come next.
    pub fn eat_prefixed(&mut self, puncts: &str) -> Option<&'a str> {
        let mut ahead = *self;
        let word = ahead.eat(puncts).then(|| ahead.peek_word())??;
        self.skip(puncts.len() + 1);
        Some(word)
    }

    /// An operand's name: `a`, `a-desc`.
    pub fn hyphenated(&mut self, wanted: &str) -> Result<String> {
        let mut name = self.word(wanted)?.to_owned();
        while let Some(part) = self.eat_prefixed("-") {
            name = format!("{name}-{part}");
        }
        Ok(name)
    }

    /// A modifier after its dot: `shared::cta`, `sp::2:4`.
    pub fn qualified(&mut self, wanted: &str) -> Result<String> {
        let mut text = self.word(wanted)?.to_owned();
        loop {
            let separator = if self.at("::") || !text.contains("::") { "::" } else { ":" };
            let Some(piece) = self.eat_prefixed(separator) else { return Ok(text) };
            text = format!("{text}{separator}{piece}");
        }
    }

    pub fn integer(&mut self) -> Result<i64> {
        let sign = if self.eat("-") { -1 } else { 1 };
        let read =
            |word: &str| word.strip_prefix("0x").map_or_else(|| word.parse(), |hex| i64::from_str_radix(hex, 16)).ok();
        let Some(value) = self.peek_word().and_then(read) else { return self.expected("a number") };
        self.skip(1);
        Ok(sign * value)
    }

    pub fn peek_group(&self, delimiter: Delimiter) -> Option<Self> {
        match self.rest.first()? {
            Token { kind: Kind::Group(found, inner), span } if *found == delimiter => Some(Self::new(inner, *span)),
            _ => None,
        }
    }

    pub fn eat_group(&mut self, delimiter: Delimiter) -> Option<Self> {
        self.eat_group_if(delimiter, |_| true)
    }

    pub fn eat_group_if(&mut self, delimiter: Delimiter, is_wanted: impl FnOnce(&Self) -> bool) -> Option<Self> {
        let inner = self.peek_group(delimiter).filter(is_wanted)?;
        self.skip(1);
        Some(inner)
    }

    pub fn eat_text(&mut self) -> Option<Literal> {
        let Kind::Text(literal) = &self.rest.first()?.kind else { return None };
        self.skip(1);
        Some(literal.clone())
    }

    /// Reads all that is left with `read`.
    pub fn whole<T>(mut self, read: impl FnOnce(&mut Self) -> Result<T>) -> Result<T> {
        let value = read(&mut self)?;
        if self.is_empty() { Ok(value) } else { self.expected("nothing more here") }
    }

    /// All that is left, as elements with `separator` between. The last may have one after it.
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

    pub fn expected<T>(&self, wanted: &str) -> Result<T> {
        match self.rest.first() {
            Some(_) => fail(self.span(), format!("expected {wanted}, found `{}`", spell(&self.rest[..1]).trim_end())),
            None => fail(self.end, format!("expected {wanted} after this")),
        }
    }
}
