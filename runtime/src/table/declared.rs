//! The types and special registers that a block adds to PTX.

use super::TypeClass;
use crate::ast::{Architecture, Version};
use crate::vocabulary::ScalarType;

/// All that a block declares.
pub struct Vocabulary {
    pub types: &'static [DeclaredType],
    pub registers: &'static [DeclaredRegister],
}

impl Vocabulary {
    pub const EMPTY: Self = Self { types: &[], registers: &[] };

    pub(crate) fn is_empty(&self) -> bool {
        self.types.is_empty() && self.registers.is_empty()
    }

    pub(crate) fn has_register(&self, name: &str) -> bool {
        self.registers.iter().any(|register| register.name == name)
    }

    pub(crate) fn declared_type(&self, word: &str) -> Option<ScalarType> {
        let ty = self.types.iter().find(|ty| ty.word == word)?;
        ScalarType::declared(ty.word, ty.bits, ty.class)
    }

    /// The built-in or declared type of this spelling.
    pub(crate) fn scalar_type(&self, word: &str) -> Option<ScalarType> {
        ScalarType::from_word(word).or_else(|| self.declared_type(word))
    }
}

/// `type(.b256, 256, bits)`
pub struct DeclaredType {
    /// With its dot.
    pub word: &'static str,
    pub bits: u32,
    pub class: TypeClass,
}

/// `special(%tile_id, .u32, 9.6, sm_130)`
pub struct DeclaredRegister {
    /// With its `%`.
    pub name: &'static str,
    /// Of the register, or of each element of a vector.
    pub ty: ScalarType,
    /// Whether it has the elements `.x` to `.w`, as `%tid` has.
    pub is_vector: bool,
    pub version: Option<Version>,
    /// Any one of them will do.
    pub targets: &'static [Architecture],
}
