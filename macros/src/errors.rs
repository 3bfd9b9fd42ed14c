//! Collects every mistake of a block, so that one build shows them all.

use proc_macro2::{Span, TokenStream};
use quote::quote_spanned;

pub struct Error {
    pub span: Span,
    pub message: String,
}

pub type Result<T> = std::result::Result<T, Error>;

pub fn fail<T>(span: Span, message: impl Into<String>) -> Result<T> {
    Err(Error { span, message: message.into() })
}

#[derive(Default)]
pub struct Errors(Vec<Error>);

impl Errors {
    pub fn add(&mut self, span: Span, message: impl Into<String>) {
        let error = Error { span, message: message.into() };
        // A set is expanded once for each form that uses it, and a word is often wrong in every form.
        if !self.0.iter().any(|earlier| earlier.message == error.message && !error.message.starts_with("expected")) {
            self.0.push(error);
        }
    }

    /// The value, or `None` once the error is recorded.
    pub fn keep<T>(&mut self, result: Result<T>) -> Option<T> {
        result.map_err(|error| self.add(error.span, error.message)).ok()
    }

    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    pub fn into_tokens(self) -> TokenStream {
        self.0
            .into_iter()
            .map(|Error { span, message }| quote_spanned!(span=> ::core::compile_error! { #message }))
            .collect()
    }
}
