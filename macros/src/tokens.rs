//! Rust's tokens, recut as the manual means them.

use std::mem;

use proc_macro2::{Span, TokenStream, TokenTree};
use ptx_instr_notation::token::{Delimiter, Location, MAX_DEPTH, Text, Token, TokenKind};
use syn::LitStr;
use syn::ext::IdentExt;

/// The Rust token that each of the notation's came from. A [`Location`] starts at an index into them.
#[derive(Default)]
pub struct Origins {
    trees: Vec<TokenTree>,
}

impl Origins {
    /// Stands for the whole call of the macro.
    pub const CALL_SITE: Location = Location { start: u32::MAX, end: u32::MAX };

    pub fn tree(&self, location: Location) -> Option<&TokenTree> {
        self.trees.get(location.start as usize)
    }

    pub fn span(&self, location: Location) -> Span {
        self.tree(location).map_or_else(Span::call_site, TokenTree::span)
    }

    /// A comment or a message at its own place, where rustdoc looks up its links.
    pub fn literal(&self, text: &Text) -> LitStr {
        LitStr::new(&text.value, self.span(text.location))
    }

    pub fn convert(&mut self, stream: TokenStream) -> syn::Result<Vec<Token>> {
        self.convert_nested(stream, 0)
    }

    fn convert_nested(&mut self, stream: TokenStream, depth: usize) -> syn::Result<Vec<Token>> {
        let mut tokens = Vec::new();
        for tree in stream {
            let start = self.trees.len() as u32;
            let location = Location { start, end: start + 1 };
            self.trees.push(tree.clone());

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
            tokens.extend(kinds.into_iter().map(|kind| Token { kind, location }));
        }
        Ok(tokens)
    }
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
