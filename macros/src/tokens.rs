//! Converts Rust's tokens into the notation's, and maps the notation's locations back to Rust's spans.
//!
//! The two split text differently: Rust reads `1.128x256b` as one number, and the manual means two words.

use std::mem;
use std::path::Path;

use proc_macro2::{Literal, Span, TokenStream, TokenTree};
use ptx_instr_notation::Diagnostic;
use ptx_instr_notation::token::{Delimiter, Location, MAX_DEPTH, Text, Token, TokenKind};
use syn::LitStr;
use syn::ext::IdentExt;

use crate::pasted::Pasted;

/// Where each of the notation's tokens came from. A [`Location`] starts at an index into them.
#[derive(Default)]
pub struct Origins {
    origins: Vec<Origin>,
    texts: Vec<Pasted>,
}

enum Origin {
    Rust(TokenTree),
    /// An index into `texts`, and a range of bytes in that text.
    Text(usize, Location),
}

impl Origins {
    /// Stands for the whole call of the macro.
    pub const CALL_SITE: Location = Location { start: u32::MAX, end: u32::MAX };

    /// The Rust token at a location. A token from a string or a file is returned as a string literal.
    pub fn tree(&self, location: Location) -> Option<TokenTree> {
        Some(match self.origins.get(location.start as usize)? {
            Origin::Rust(tree) => tree.clone(),
            Origin::Text(text, bytes) => {
                let Pasted { text, span, .. } = &self.texts[*text];
                let mut string = Literal::string(&text[bytes.start as usize..bytes.end as usize]);
                string.set_span(*span);
                string.into()
            }
        })
    }

    pub fn span(&self, location: Location) -> Span {
        match self.origins.get(location.start as usize) {
            Some(Origin::Rust(tree)) => tree.span(),
            Some(Origin::Text(text, _)) => self.texts[*text].span,
            None => Span::call_site(),
        }
    }

    /// The diagnostic in one line, after its place if that is in a text.
    pub fn describe(&self, diagnostic: &Diagnostic) -> String {
        match self.origins.get(diagnostic.location.start as usize) {
            Some(Origin::Text(text, bytes)) => format!("{}: {diagnostic}", self.texts[*text].place(*bytes)),
            Some(Origin::Rust(_)) | None => diagnostic.to_string(),
        }
    }

    /// The files that were read.
    pub fn files(&self) -> impl Iterator<Item = &Path> {
        self.texts.iter().filter_map(|text| text.file.as_deref())
    }

    /// A comment or a message at its own place, where rustdoc looks up its links.
    pub fn literal(&self, text: &Text) -> LitStr {
        LitStr::new(&text.value, self.span(text.location))
    }

    /// The block's tokens, with those of each string and file in its place.
    pub fn convert(&mut self, stream: TokenStream) -> syn::Result<Vec<Token>> {
        let trees = without_invisible_groups(stream);
        let mut tokens = Vec::new();
        let mut rest = &trees[..];
        while let [first, ..] = rest {
            if let Some((text, length)) = Pasted::read(rest)? {
                tokens.extend(self.convert_text(text)?);
                rest = &rest[length..];
            } else {
                tokens.extend(self.convert_nested(first.clone().into(), 0)?);
                rest = &rest[1..];
            }
        }
        Ok(tokens)
    }

    fn convert_text(&mut self, text: Pasted) -> syn::Result<Vec<Token>> {
        let mut tokens = ptx_instr_notation::tokenize(&text.text)
            .map_err(|error| syn::Error::new(text.span, format!("{}: {error}", text.place(error.location))))?;
        self.relocate(&mut tokens, self.texts.len());
        self.texts.push(text);
        Ok(tokens)
    }

    fn relocate(&mut self, tokens: &mut [Token], text: usize) {
        for token in tokens {
            token.location = self.add(Origin::Text(text, token.location));
            if let TokenKind::Group(_, inner) = &mut token.kind {
                self.relocate(inner, text);
            }
        }
    }

    fn add(&mut self, origin: Origin) -> Location {
        let start = self.origins.len() as u32;
        self.origins.push(origin);
        Location { start, end: start + 1 }
    }

    fn convert_nested(&mut self, stream: TokenStream, depth: usize) -> syn::Result<Vec<Token>> {
        let mut tokens = Vec::new();
        let mut previous: Option<TokenTree> = None;
        for tree in stream {
            let location = self.add(Origin::Rust(tree.clone()));
            let is_after_space = previous.replace(tree.clone()).is_some_and(|before| is_dot_apart(&before, &tree));

            let kinds = match &tree {
                TokenTree::Group(group) => {
                    if depth > MAX_DEPTH {
                        return Err(syn::Error::new(group.span(), "brackets nest too deeply"));
                    }
                    let inner = self.convert_nested(group.stream(), depth + 1)?;
                    let Some(delimiter) = visible_delimiter(group.delimiter()) else {
                        tokens.extend(inner);
                        continue;
                    };
                    vec![TokenKind::Group(delimiter, inner)]
                }
                TokenTree::Punct(punct) => vec![TokenKind::Punct(punct.as_char())],
                TokenTree::Ident(ident) => words_and_marks(&ident.unraw().to_string(), ident.span())?,
                TokenTree::Literal(literal) => match syn::parse2::<LitStr>(tree.clone().into()) {
                    Ok(string) => vec![TokenKind::String(string.value())],
                    Err(_) => words_and_marks(&literal.to_string(), literal.span())?,
                },
            };
            tokens.extend(kinds.into_iter().map(|kind| Token { kind, location, is_after_space }));
        }
        Ok(tokens)
    }
}

/// Opens the invisible groups that another macro puts around its fragments.
fn without_invisible_groups(stream: TokenStream) -> Vec<TokenTree> {
    let mut trees = Vec::new();
    for tree in stream {
        match tree {
            TokenTree::Group(group) if visible_delimiter(group.delimiter()).is_none() => {
                trees.extend(without_invisible_groups(group.stream()));
            }
            _ => trees.push(tree),
        }
    }
    trees
}

/// Whether `tree` is a dot that is known to have space between it and the word before. No other space matters.
fn is_dot_apart(before: &TokenTree, tree: &TokenTree) -> bool {
    /// Farther apart, another macro has probably put them together.
    const MAX_LINES: usize = 3;

    let is_dot = matches!(tree, TokenTree::Punct(punct) if punct.as_char() == '.');
    if !is_dot || matches!(before, TokenTree::Punct(_)) || !proc_macro::is_available() {
        return false;
    }
    let end = before.span().unwrap().end();
    let start = tree.span().unwrap().start();
    (end.line(), end.column()) < (start.line(), start.column()) && start.line() <= end.line() + MAX_LINES
}

/// `None` for the invisible group that another macro puts around a fragment.
fn visible_delimiter(delimiter: proc_macro2::Delimiter) -> Option<Delimiter> {
    match delimiter {
        proc_macro2::Delimiter::Parenthesis => Some(Delimiter::Parenthesis),
        proc_macro2::Delimiter::Bracket => Some(Delimiter::Bracket),
        proc_macro2::Delimiter::Brace => Some(Delimiter::Brace),
        proc_macro2::Delimiter::None => None,
    }
}

/// Rust reads `1.128x256b` as one number, and another macro can make a number with a sign.
fn words_and_marks(text: &str, span: Span) -> syn::Result<Vec<TokenKind>> {
    if !text.is_ascii() {
        return Err(syn::Error::new(span, "PTX is plain ASCII"));
    }
    let mut kinds = Vec::new();
    let mut word = String::new();
    for character in text.chars() {
        if character.is_ascii_alphanumeric() || character == '_' {
            word.push(character);
            continue;
        }
        if !word.is_empty() {
            kinds.push(TokenKind::Word(mem::take(&mut word)));
        }
        kinds.push(TokenKind::Punct(character));
    }
    if !word.is_empty() {
        kinds.push(TokenKind::Word(word));
    }
    Ok(kinds)
}
