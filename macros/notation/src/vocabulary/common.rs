//! The common vocabularies: one type for each kind of modifier that many instructions have, such as `MemoryScope`.
//!
//! Each block has enums of its own for its sets. A set whose words all belong to one vocabulary converts to it and
//! back, and the accessors of an enum of forms return that vocabulary.

use std::fmt;

use super::{Comparison, MemoryOrder, MemoryScope, Rounding, ScalarType, StateSpace, VectorSize, Vocabulary};

/// The type of one common vocabulary.
pub trait Common: Copy + PartialEq + fmt::Display {
    /// What a modifier's word, with its dot, means in this vocabulary. `declared` has the types of the word's block.
    fn of_word(word: &str, declared: &Vocabulary) -> Option<Self>;

    /// Whether a modifier with these choices is of this vocabulary.
    fn has_all(words: &[&str], declared: &Vocabulary) -> bool {
        !words.is_empty() && words.iter().all(|word| Self::of_word(word, declared).is_some())
    }
}

impl Common for ScalarType {
    #[inline]
    fn of_word(word: &str, declared: &Vocabulary) -> Option<Self> {
        declared.scalar_type(word)
    }
}

impl Common for StateSpace {
    fn of_word(word: &str, _: &Vocabulary) -> Option<Self> {
        Self::of_modifier(word)
    }
}

impl Common for MemoryScope {
    /// `membar` spells `.gpu` as `.gl`.
    fn of_word(word: &str, _: &Vocabulary) -> Option<Self> {
        if word == ".gl" { Some(Self::Gpu) } else { Self::from_word(word) }
    }
}

impl Common for Comparison {
    fn of_word(word: &str, _: &Vocabulary) -> Option<Self> {
        Self::from_word(word)
    }

    /// `.lo` and `.hi` by themselves choose a half of a product.
    fn has_all(words: &[&str], _: &Vocabulary) -> bool {
        words.iter().all(|word| Self::from_word(word).is_some()) && words.iter().any(|it| !matches!(*it, ".lo" | ".hi"))
    }
}

macro_rules! by_spelling {
    ($($name:ident),+) => {$(
        impl Common for $name {
            fn of_word(word: &str, _: &Vocabulary) -> Option<Self> {
                Self::from_word(word)
            }
        }
    )+};
}

by_spelling!(Rounding, MemoryOrder, VectorSize);
