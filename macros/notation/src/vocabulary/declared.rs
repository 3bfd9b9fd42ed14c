//! The types and special registers that a block adds to PTX with `type(..)` and `special(..)`.

use super::{Architecture, ScalarType, TypeClass, Version};

/// The types and special registers that one block, or one whole spec, declares.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Vocabulary {
    /// The declared types.
    pub types: &'static [DeclaredType],
    /// The declared special registers.
    pub registers: &'static [DeclaredRegister],
}

/// A data type that is not built in: `type(.b256, 256, bits)`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct DeclaredType {
    /// Its spelling, with the dot.
    pub word: &'static str,
    /// Its width in bits.
    pub bits: u32,
    /// What its bits mean. A declared type is never a predicate, and never opaque.
    pub class: TypeClass,
}

/// A special register that is not built in: `special(%tile_id, .u32, 9.6, sm_130)`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct DeclaredRegister {
    /// Its name, with the `%`.
    pub name: &'static str,
    /// The type of the register, or of each element of a vector.
    pub ty: ScalarType,
    /// Whether it has the elements `.x` to `.w`, as `%tid` has.
    pub is_vector: bool,
    /// The lowest version that has it.
    pub version: Option<Version>,
    /// A module's target must meet one of these, if there are any.
    pub targets: &'static [Architecture],
}

impl Default for &Vocabulary {
    fn default() -> Self {
        &Vocabulary::EMPTY
    }
}

impl Vocabulary {
    /// The vocabulary of a block that declares nothing.
    pub const EMPTY: Self = Self { types: &[], registers: &[] };

    /// Whether nothing is declared.
    #[inline]
    pub fn is_empty(&self) -> bool {
        self.types.is_empty() && self.registers.is_empty()
    }

    /// The declared special register of this name.
    pub fn register(&self, name: &str) -> Option<&'static DeclaredRegister> {
        self.registers.iter().find(|register| register.name == name)
    }

    /// The declared type of this spelling.
    #[inline]
    pub fn declared_type(&self, word: &str) -> Option<ScalarType> {
        self.types.iter().find(|ty| ty.word == word).map(ScalarType::Declared)
    }

    /// The built-in or declared type of this spelling.
    #[inline]
    pub fn scalar_type(&self, word: &str) -> Option<ScalarType> {
        ScalarType::from_word(word).or_else(|| self.declared_type(word))
    }

    /// Whether this word, with or without its dot, is a built-in or a declared type.
    pub(crate) fn is_type(&self, word: &str) -> bool {
        let word = word.trim_start_matches('.');
        super::is_type(word) || self.types.iter().any(|ty| &ty.word[1..] == word)
    }
}
