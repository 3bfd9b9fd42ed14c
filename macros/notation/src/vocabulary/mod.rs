//! The words of PTX that belong to no single instruction: types, state spaces and other common modifiers, versions and
//! targets.
//!
//! Facts are written in these terms, and the runtime re-exports the same types for the syntax tree.

mod common;
pub(crate) mod conventions;
mod declared;
mod header;
mod order;
mod scalar_type;
mod words;

use std::fmt;

pub use common::Common;
pub use declared::{DeclaredRegister, DeclaredType, Vocabulary};
pub use header::{Architecture, FeatureSet, Version, meets_any};
pub use order::{OrderedGroup, looks_like_new_type, may_repeat};
pub use scalar_type::{ScalarType, TypeClass};
pub use words::{Comparison, MemoryOrder, MemoryScope, Rounding, StateSpace, VectorSize};

/// The error of parsing a word of a vocabulary, a version or an architecture.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct ParseWordError {
    /// What the text should have been: "a version such as `8.7`".
    pub expected: &'static str,
    /// The text.
    pub found: String,
}

impl fmt::Display for ParseWordError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "expected {}, found `{}`", self.expected, self.found.escape_debug())
    }
}

impl std::error::Error for ParseWordError {}

/// Implements `FromStr` and serde for types that have `from_word` and `Display`.
macro_rules! text_conversions {
    ($($name:ident: $expected:literal,)+) => {$(
        impl std::str::FromStr for $name {
            type Err = ParseWordError;

            fn from_str(word: &str) -> Result<Self, ParseWordError> {
                Self::from_word(word).ok_or_else(|| ParseWordError { expected: $expected, found: word.into() })
            }
        }

        #[cfg(feature = "serde")]
        impl serde_core::Serialize for $name {
            fn serialize<S: serde_core::Serializer>(&self, to: S) -> Result<S::Ok, S::Error> {
                to.collect_str(self)
            }
        }

        #[cfg(feature = "serde")]
        impl<'de> serde_core::Deserialize<'de> for $name {
            fn deserialize<D: serde_core::Deserializer<'de>>(from: D) -> Result<Self, D::Error> {
                String::deserialize(from)?.parse().map_err(serde_core::de::Error::custom)
            }
        }
    )+};
}

text_conversions! {
    ScalarType: "a type such as `.u32`",
    StateSpace: "a state space such as `.global`",
    Rounding: "a rounding such as `.rn`",
    MemoryOrder: "a memory order such as `.acquire`",
    MemoryScope: "a scope such as `.gpu`",
    Comparison: "a comparison such as `.lt`",
    VectorSize: "a vector size such as `.v4`",
    Version: "a version such as `8.7`",
    Architecture: "an architecture such as `sm_90`",
}

/// Whether this word, without its dot, is a built-in data type.
pub(crate) fn is_type(word: &str) -> bool {
    is_among(ScalarType::WORDS, word)
}

/// Whether this word, without its dot, is a state space.
pub(crate) fn is_space(word: &str) -> bool {
    is_among(StateSpace::WORDS, word)
}

/// Whether this word, without its dot, is a rounding modifier.
pub(crate) fn is_rounding(word: &str) -> bool {
    is_among(Rounding::WORDS, word)
}

fn is_among(dotted_words: &[&str], word: &str) -> bool {
    dotted_words.iter().any(|dotted| &dotted[1..] == word)
}
