//! The types and special registers that a block adds to PTX.

use super::{Target, Version};
use crate::vocabulary::{ScalarType, TypeClass};

/// All that a block declares.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Vocabulary {
    /// Each word once.
    pub types: Vec<DeclaredType>,
    /// Each name once.
    pub registers: Vec<DeclaredRegister>,
}

/// `type(.b256, 256, bits)`
#[derive(Clone, Debug, PartialEq)]
pub struct DeclaredType {
    /// With its dot.
    pub word: String,
    /// Its width.
    pub bits: u32,
    /// Never a predicate, and never opaque.
    pub class: TypeClass,
}

/// `special(%tile_id, .u32, 9.6, sm_130)`
#[derive(Clone, Debug, PartialEq)]
pub struct DeclaredRegister {
    /// With its `%`.
    pub name: String,
    /// Of the register, or of each element of a vector.
    pub ty: ScalarType,
    /// Whether it has the elements `.x` to `.w`, as `%tid` has.
    pub is_vector: bool,
    /// The lowest version.
    pub version: Option<Version>,
    /// Any one of them will do.
    pub targets: Vec<Target>,
}

impl Vocabulary {
    /// Whether nothing is declared.
    pub fn is_empty(&self) -> bool {
        self.types.is_empty() && self.registers.is_empty()
    }

    /// Whether this word, with or without its dot, is a built-in or a declared type.
    pub(crate) fn is_type(&self, word: &str) -> bool {
        let word = word.trim_start_matches('.');
        crate::vocabulary::is_type(word) || self.types.iter().any(|ty| &ty.word[1..] == word)
    }
}
