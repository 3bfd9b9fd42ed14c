//! The error of an edit, of linking and of inlining.

use std::error::Error;
use std::fmt;

use crate::ast::{Invalid, Name};
use crate::diagnostic::{PtxParseError, quoted};
use crate::text::{Span, Spanned};

/// Why a tree was left as it was.
///
/// `Display` and `Debug` both give the message, so `unwrap` and `?` in `main` read well.
#[derive(Clone, PartialEq, Eq)]
pub struct EditError {
    kind: EditErrorKind,
    message: String,
    span: Span,
    cause: Option<PtxParseError>,
}

/// The kinds of [`EditError`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum EditErrorKind {
    /// Text does not parse in the tree's instruction set.
    Parse,
    /// A position or a name is not in the tree.
    NotFound,
    /// Two edits, definitions or headers exclude each other.
    Conflict,
    /// A declaration does not fit its definition, or a call its callee.
    Mismatch,
    /// A statement that lenient parsing could not read may bear on the edit.
    Unparsed,
    /// The result would not do the same, or could not be assembled.
    Unsupported,
}

impl EditError {
    pub(super) fn new(kind: EditErrorKind, message: impl Into<String>) -> Self {
        Self { kind, message: message.into(), span: Span::default(), cause: None }
    }

    pub(super) fn at(self, node: &impl Spanned) -> Self {
        self.at_span(node.span())
    }

    pub(super) fn at_span(mut self, span: Span) -> Self {
        self.span = span;
        self
    }

    /// For a statement that `action` cannot pass over.
    pub(super) fn unparsed(action: &str, statement: &Invalid) -> Self {
        let message = format!("cannot {action}: {} could not be parsed", quoted(statement.text()));
        Self::new(EditErrorKind::Unparsed, message).at(statement)
    }

    pub(super) fn about(kind: EditErrorKind, name: &Name, predicate: &str) -> Self {
        Self::new(kind, format!("{} {predicate}", quoted(name)))
    }

    /// What sort of error it is.
    pub fn kind(&self) -> EditErrorKind {
        self.kind
    }

    /// The faults of the text, if the kind is [`Parse`](EditErrorKind::Parse).
    pub fn parse_error(&self) -> Option<&PtxParseError> {
        self.cause.as_ref()
    }
}

impl From<PtxParseError> for EditError {
    fn from(cause: PtxParseError) -> Self {
        let error = Self::new(EditErrorKind::Parse, cause.to_string());
        Self { cause: Some(cause), ..error }
    }
}

impl Spanned for EditError {
    /// The node that the message quotes, in its own module's source. Empty if there is none.
    fn span(&self) -> Span {
        self.span
    }
}

impl fmt::Display for EditError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.message)
    }
}

impl fmt::Debug for EditError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}

impl Error for EditError {}
