//! The error of every parsing function.

use std::error::Error;
use std::fmt;

use super::{Diagnostic, Diagnostics};
use crate::text::{Span, Spanned};

/// Why a text did not parse: one diagnostic for each faulty statement.
///
/// `Display` and `Debug` both show them as rustc would, so `unwrap` and `?` in `main` read well.
#[derive(Clone, PartialEq, Eq)]
pub struct PtxParseError(Diagnostics);

impl PtxParseError {
    pub(crate) fn new(faults: Diagnostics) -> Self {
        debug_assert!(!faults.is_empty());
        Self(faults)
    }

    /// The error for a fault that concerns the whole of a short `text`.
    pub(crate) fn about(text: &str, fault: Diagnostic) -> Self {
        let whole = Span::new(0, u32::try_from(text.len()).unwrap_or(0));
        Self(Diagnostics::from(fault.at(whole)).located(text))
    }

    /// The first fault.
    pub fn first(&self) -> &Diagnostic {
        &self.0[0]
    }

    /// All faults. There is at least one.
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
