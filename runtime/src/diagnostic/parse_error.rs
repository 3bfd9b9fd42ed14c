//! The error type that every parsing function returns: a non-empty list of diagnostics.

use std::error::Error;
use std::fmt;

use super::{Diagnostic, Diagnostics};
use crate::text::{Span, Spanned};

/// Why a text did not parse: one diagnostic for each invalid statement.
///
/// `Display` and `Debug` both show the diagnostics as rustc would, so `unwrap` and `?` in `main` read well.
///
/// ```
/// let error = ptx_instr::parse(".entry k() {\n  mul.f33 x, y, z;\n  frob;\n}").unwrap_err();
/// assert_eq!(error.first().message(), "`mul` has no modifier `.f33`");
/// let lines: Vec<_> = error.diagnostics().iter().map(|it| it.location().line()).collect();
/// assert_eq!(lines, [2, 3]);
/// ```
#[derive(Clone, PartialEq, Eq)]
pub struct PtxParseError(Diagnostics);

impl PtxParseError {
    pub(crate) fn new(diagnostics: Diagnostics) -> Self {
        debug_assert!(!diagnostics.is_empty());
        Self(diagnostics)
    }

    /// An error that points at the whole of a short `text`, such as a name.
    pub(crate) fn about(text: &str, diagnostic: Diagnostic) -> Self {
        let whole = Span::new(0, u32::try_from(text.len()).unwrap_or(0));
        Self(Diagnostics::from(diagnostic.at(whole)).located(text))
    }

    /// The first error.
    pub fn first(&self) -> &Diagnostic {
        &self.0[0]
    }

    /// All errors. There is at least one.
    pub fn diagnostics(&self) -> &Diagnostics {
        &self.0
    }
}

impl Spanned for PtxParseError {
    fn span(&self) -> Span {
        self.first().span()
    }
}

impl fmt::Display for PtxParseError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(f)
    }
}

impl fmt::Debug for PtxParseError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}

impl Error for PtxParseError {}
