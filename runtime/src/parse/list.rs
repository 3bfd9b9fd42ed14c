//! Parses comma-separated lists of any element.

use super::{Parsed, PtxTokenStream};
use crate::text::Token;

impl PtxTokenStream<'_> {
    /// Parses one or more of `element`, separated by commas.
    pub(crate) fn separated<T>(&mut self, mut element: impl FnMut(&mut Self) -> Parsed<T>) -> Parsed<Vec<T>> {
        // Most lists have one element; `Vec::new` would make room for four.
        let mut list = vec![element(self)?];
        while self.eat(Token::Comma) {
            list.push(element(self)?);
        }
        Ok(list)
    }

    /// Parses any number of `element`, separated by commas, and then the token `close`.
    pub(crate) fn list_until<T>(
        &mut self,
        close: Token,
        element: impl FnMut(&mut Self) -> Parsed<T>,
    ) -> Parsed<Vec<T>> {
        let list = if self.token == close { Vec::new() } else { self.separated(element)? };
        self.expect(close, if close == Token::CloseParen { "`,` or `)`" } else { "`,` or `}`" })?;
        Ok(list)
    }
}
