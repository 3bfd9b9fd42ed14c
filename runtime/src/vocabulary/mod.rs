//! The words of PTX that belong to no single instruction.
//!
//! Those that facts use come from `ptx-instr-notation`: types, state spaces, roundings, versions and architectures.
//! This module adds special registers, the options of `.target`, and the list of released versions and targets.

mod special;
mod target_specifier;
pub(crate) mod targets;

pub use ptx_instr_notation::vocabulary::TypeClass;
pub use ptx_instr_notation::vocabulary::{
    Architecture, Common, Comparison, FeatureSet, MemoryOrder, MemoryScope, ParseWordError, Rounding, ScalarType,
    StateSpace, VectorSize, Version,
};
pub use special::{Component, SpecialRegister};
pub use target_specifier::{TargetSpecifier, UnknownTarget};

use crate::diagnostic::{Code, Diagnostic, PtxParseError, one_of, quoted};
use crate::text::Span;

/// The index of `word` in `words`. The enums of sets implement `FromStr` with it.
pub(crate) fn position(words: &[&str], word: &str) -> Result<usize, PtxParseError> {
    words.iter().position(|known| *known == word).ok_or_else(|| unexpected_word(&one_of(words), word))
}

/// The error for a whole text that is not the `expected` word.
pub(crate) fn unexpected_word(expected: &str, found: &str) -> PtxParseError {
    let message = format!("expected {expected}, found {}", quoted(found));
    PtxParseError::about(found, Diagnostic::new(Code::Syntax, Span::default(), message))
}

impl From<ParseWordError> for PtxParseError {
    fn from(error: ParseWordError) -> Self {
        unexpected_word(error.expected, &error.found)
    }
}
