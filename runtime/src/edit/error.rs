//! [`EditError`], the one error type of the editor and of every pass.

use std::error::Error;
use std::fmt;

use crate::ast::Invalid;
use crate::diagnostic::{Diagnostics, PtxParseError, quoted};
use crate::text::{Span, Spanned};

/// Why an edit or a pass was refused. The module is then unchanged.
///
/// `Display` and `Debug` both give the message, so `unwrap` and `?` in `main` read well.
///
/// ```
/// use ptx_instr::edit::EditErrorKind;
///
/// let text = ".global .u32 a, b;";
/// let mut module = ptx_instr::parse(text)?;
/// let error = module.rename("a", "b").unwrap_err();
/// assert_eq!(error.kind(), EditErrorKind::Conflict);
/// assert_eq!(error.to_string(), "`b` is already taken");
/// assert_eq!(module.to_string(), text);
/// # Ok::<(), ptx_instr::PtxParseError>(())
/// ```
#[derive(Clone, PartialEq, Eq)]
pub struct EditError {
    kind: EditErrorKind,
    message: String,
    span: Span,
    diagnostics: Diagnostics,
}

/// The kinds of [`EditError`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum EditErrorKind {
    /// New code does not parse in the module's instruction set.
    Parse,
    /// A new name is not a PTX identifier, or is the name of a special register.
    InvalidName,
    /// A position or a name is not in the module.
    NotFound,
    /// Two edits, names, definitions or headers exclude each other.
    Conflict,
    /// A declaration does not fit its definition, or a call does not fit its callee.
    Mismatch,
    /// A statement that lenient parsing could not read may affect the edit.
    Unparsed,
    /// The result would behave differently, or could not be assembled.
    Unsupported,
}

impl EditError {
    pub(super) fn new(kind: EditErrorKind, message: impl Into<String>) -> Self {
        Self { kind, message: message.into(), span: Span::default(), diagnostics: Diagnostics::default() }
    }

    /// An error whose message is the quoted `name`, followed by `problem`.
    pub(super) fn about(kind: EditErrorKind, name: &str, problem: &str) -> Self {
        Self::new(kind, format!("{} {problem}", quoted(name)))
    }

    /// The error for an unparsed statement that prevents `action`.
    pub(super) fn unparsed(action: &str, statement: &Invalid) -> Self {
        let message = format!("cannot {action}: {} could not be parsed", quoted(statement.text()));
        Self::new(EditErrorKind::Unparsed, message).at(statement)
    }

    pub(super) fn at(self, node: &impl Spanned) -> Self {
        self.at_span(node.span())
    }

    pub(super) fn at_span(self, span: Span) -> Self {
        Self { span, ..self }
    }

    pub(super) fn with_diagnostics(self, diagnostics: Diagnostics) -> Self {
        Self { diagnostics, ..self }
    }

    /// What sort of error this is.
    pub fn kind(&self) -> EditErrorKind {
        self.kind
    }

    /// The syntax errors of new code, or the errors that the checker finds in the result of a pass. Otherwise empty.
    pub fn diagnostics(&self) -> &Diagnostics {
        &self.diagnostics
    }
}

impl From<PtxParseError> for EditError {
    fn from(cause: PtxParseError) -> Self {
        Self::new(EditErrorKind::Parse, cause.to_string()).with_diagnostics(cause.diagnostics().clone())
    }
}

impl Spanned for EditError {
    /// The place of the node that the message quotes, in the source of that node's module. Empty if there is none.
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
