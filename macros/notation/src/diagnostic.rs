//! The errors and warnings about a block. The macro reports them through rustc, and a spec as its own diagnostics.

use std::collections::HashSet;
use std::fmt;

use crate::token::Location;

/// Whether a block with this diagnostic can be used.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Severity {
    /// The block cannot be used.
    Error,
    /// The block can be used, but probably does not say what was meant.
    Warning,
}

/// One mistake. Its texts hold no control character.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Diagnostic {
    /// Whether the block can be used.
    pub severity: Severity,
    /// The token to point at.
    pub location: Location,
    /// What is wrong.
    pub message: String,
    /// How to fix it, where that is known.
    pub help: Option<String>,
}

impl Diagnostic {
    pub(crate) fn error(location: Location, message: impl Into<String>) -> Self {
        Self { severity: Severity::Error, location, message: printable(&message.into()), help: None }
    }

    pub(crate) fn warning(location: Location, message: impl Into<String>) -> Self {
        Self { severity: Severity::Warning, ..Self::error(location, message) }
    }

    pub(crate) fn with_help(self, help: impl Into<String>) -> Self {
        Self { help: Some(printable(&help.into())), ..self }
    }
}

/// The message and the help, in one line.
impl fmt::Display for Diagnostic {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match &self.help {
            Some(help) => write!(f, "{}; {help}", self.message),
            None => f.write_str(&self.message),
        }
    }
}

/// Messages quote the user's text, and go to a terminal.
fn printable(text: &str) -> String {
    let mut printable = String::new();
    for character in text.chars() {
        if character == ' ' || character.is_ascii_graphic() {
            printable.push(character);
        } else {
            printable.extend(character.escape_default());
        }
    }
    printable
}

pub(crate) type Result<T> = std::result::Result<T, Diagnostic>;

pub(crate) fn fail<T>(location: Location, message: impl Into<String>) -> Result<T> {
    Err(Diagnostic::error(location, message))
}

pub(crate) fn fail_with_help<T>(location: Location, message: impl Into<String>, help: impl Into<String>) -> Result<T> {
    Err(Diagnostic::error(location, message).with_help(help))
}

/// The most errors that are kept for one block, and the most warnings.
const MAX_KEPT: usize = 100;

/// Collects every mistake of a block.
#[derive(Default)]
pub(crate) struct Diagnostics {
    all: Vec<Diagnostic>,
    errors: usize,
    /// The messages so far, to drop repeats. One that may appear once for each location comes with that location.
    told: HashSet<(String, Option<u32>)>,
}

impl Diagnostics {
    /// Adds an error.
    pub fn add(&mut self, location: Location, message: impl Into<String>) {
        self.push(Diagnostic::error(location, message));
    }

    pub fn push(&mut self, diagnostic: Diagnostic) {
        // A set is expanded once for each form that uses it, and a word is often wrong in every form.
        let is_error = diagnostic.severity == Severity::Error;
        let is_about_place = !is_error || diagnostic.message.starts_with("expected");
        let place = if is_about_place { Some(diagnostic.location.start) } else { None };
        let kept = if is_error { self.errors } else { self.all.len() - self.errors };
        if kept < MAX_KEPT && self.told.insert((diagnostic.message.clone(), place)) {
            self.errors += usize::from(is_error);
            self.all.push(diagnostic);
        }
    }

    /// The value, or `None` once the mistake is recorded.
    pub fn keep<T>(&mut self, result: Result<T>) -> Option<T> {
        match result {
            Ok(value) => Some(value),
            Err(diagnostic) => {
                self.push(diagnostic);
                None
            }
        }
    }

    pub fn has_errors(&self) -> bool {
        self.errors > 0
    }

    pub fn into_vec(self) -> Vec<Diagnostic> {
        self.all
    }
}
