//! What is wrong with a block.

use std::collections::HashSet;

use crate::token::Location;

/// One mistake.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Diagnostic {
    /// The token to point at.
    pub location: Location,
    /// What is wrong and, where that is known, how to mend it.
    pub message: String,
}

pub(crate) type Result<T> = std::result::Result<T, Diagnostic>;

pub(crate) fn fail<T>(location: Location, message: impl Into<String>) -> Result<T> {
    Err(Diagnostic { location, message: message.into() })
}

/// Collects every mistake of a block.
#[derive(Default)]
pub(crate) struct Diagnostics {
    all: Vec<Diagnostic>,
    messages: HashSet<String>,
}

impl Diagnostics {
    pub fn add(&mut self, location: Location, message: impl Into<String>) {
        let message = message.into();
        // A set is expanded once for each form that uses it, and a word is often wrong in every form.
        let is_new = message.starts_with("expected") || self.messages.insert(message.clone());
        if is_new {
            self.all.push(Diagnostic { location, message });
        }
    }

    /// The value, or `None` once the mistake is recorded.
    pub fn keep<T>(&mut self, result: Result<T>) -> Option<T> {
        match result {
            Ok(value) => Some(value),
            Err(Diagnostic { location, message }) => {
                self.add(location, message);
                None
            }
        }
    }

    pub fn is_empty(&self) -> bool {
        self.all.is_empty()
    }

    pub fn into_vec(self) -> Vec<Diagnostic> {
        self.all
    }
}
