//! The error type of `LazyModule::round_trip`.

use std::error::Error;
use std::fmt;

use crate::diagnostic::PtxParseError;

/// Why a round trip failed. Every variant but [`Source`](Self::Source) means a bug in this crate, or two pasted forms
/// that print alike.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum RoundTripError {
    /// The source does not parse.
    Source(PtxParseError),
    /// A statement is printed with other tokens than it has in the source, and no known normalisation explains that.
    #[non_exhaustive]
    Differs {
        /// The statement's line in the source, from 1.
        line: usize,
        /// The statement in the source.
        source: String,
        /// The statement as it is printed from the tree.
        printed: String,
    },
    /// A normalised statement does not parse.
    Unreadable(PtxParseError),
    /// A normalised statement parses to another tree.
    #[non_exhaustive]
    Changed {
        /// The statement's line in the source, from 1.
        line: usize,
        /// What the first tree prints.
        printed: String,
        /// What the second tree prints.
        reprinted: String,
    },
}

impl fmt::Display for RoundTripError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Source(_) => f.write_str("the input does not parse"),
            Self::Differs { line, .. } => write!(f, "the text printed from the tree differs from line {line}"),
            Self::Unreadable(_) => f.write_str("the text printed from the tree does not parse"),
            Self::Changed { line, .. } => write!(f, "the text printed for line {line} parses to another tree"),
        }
    }
}

impl Error for RoundTripError {
    fn source(&self) -> Option<&(dyn Error + 'static)> {
        match self {
            Self::Source(error) | Self::Unreadable(error) => Some(error),
            Self::Differs { .. } | Self::Changed { .. } => None,
        }
    }
}
