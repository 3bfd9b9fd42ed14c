//! The data types. `ptx-instr-notation` lists the built-in ones, and a block can declare more.

use std::fmt;
use std::str::FromStr;

use ptx_instr_notation::for_each_scalar_type;
pub(crate) use ptx_instr_notation::vocabulary::TypeClass;

use super::declared_types::{self, Description};
use super::position;
use crate::diagnostic::PtxParseError;

macro_rules! scalar_types {
    ($($variant:ident = $word:literal, $bits:literal, $class:ident;)+) => {
        scalar_types! {
            $($variant = $word, $bits, $class;)+
            [
                __0 __1 __2 __3 __4 __5 __6 __7 __8 __9 __10 __11 __12 __13 __14 __15
                __16 __17 __18 __19 __20 __21 __22 __23 __24 __25 __26 __27 __28 __29 __30 __31
                __32 __33 __34 __35 __36 __37 __38 __39 __40 __41 __42 __43 __44 __45 __46 __47
                __48 __49 __50 __51 __52 __53 __54 __55 __56 __57 __58 __59 __60 __61 __62 __63
            ]
        }
    };
    ($($variant:ident = $word:literal, $bits:literal, $class:ident;)+ [$($spare:ident)+]) => {
        /// A data type. An instruction's own enum of types converts into this one.
        ///
        /// A type that a block declares is none of the variants below, and has all the methods.
        #[derive(Clone, Copy, PartialEq, Eq, Hash)]
        #[non_exhaustive]
        pub enum ScalarType {
            $(#[doc = concat!("`", $word, "`")] $variant,)+
            $(#[doc(hidden)] $spare,)+
        }

        impl ScalarType {
            /// Every built-in type.
            pub const ALL: &'static [Self] = &[$(Self::$variant),+];
            /// The values that are handed out for declared types.
            pub(super) const SPARE: &'static [Self] = &[$(Self::$spare),+];
            const DESCRIPTIONS: &'static [Description] =
                &[$(Description { word: $word, bits: $bits, class: TypeClass::$class }),+];
            const VARIANTS: &'static [&'static str] = &[$(stringify!($variant)),+];

            /// The built-in type of this spelling.
            pub(crate) fn from_word(word: &str) -> Option<Self> {
                match word {
                    $($word => Some(Self::$variant),)+
                    _ => None,
                }
            }
        }
    };
}
for_each_scalar_type!(scalar_types);

impl ScalarType {
    #[inline]
    const fn description(self) -> &'static Description {
        match (self as usize).checked_sub(Self::ALL.len()) {
            None => &Self::DESCRIPTIONS[self as usize],
            Some(spare) => declared_types::description(spare),
        }
    }

    /// How it is spelled.
    #[inline]
    pub const fn as_str(self) -> &'static str {
        self.description().word
    }

    /// The width in bits: of all lanes if packed, and of the handle for an opaque type.
    #[inline]
    pub const fn bits(self) -> u32 {
        self.description().bits
    }

    #[inline]
    pub(crate) const fn class(self) -> TypeClass {
        self.description().class
    }

    fn is_built_in(self) -> bool {
        (self as usize) < Self::ALL.len()
    }

    /// The width in bytes, rounded up.
    pub const fn bytes(self) -> u32 {
        self.bits().div_ceil(8)
    }

    /// Whether it is a floating-point format, packed or not.
    pub const fn is_float(self) -> bool {
        matches!(self.class(), TypeClass::Float)
    }

    /// Whether it is a signed integer, packed or not.
    pub const fn is_signed(self) -> bool {
        matches!(self.class(), TypeClass::Signed)
    }

    /// Whether it is an unsigned integer, packed or not.
    pub const fn is_unsigned(self) -> bool {
        matches!(self.class(), TypeClass::Unsigned)
    }

    /// Whether a variable can have this type. The others are formats that only instructions name.
    pub(crate) fn is_declarable(self) -> bool {
        use ScalarType::*;
        matches!(self, B8 | B16 | B32 | B64 | B128 | U8 | U16 | U32 | U64 | S8 | S16 | S32 | S64)
            || matches!(self, Pred | F16 | F16x2 | F32 | F64 | Texref | Samplerref | Surfref)
            || !self.is_built_in()
    }

    pub(crate) fn doubled(self) -> Option<Self> {
        let is_double = |other: &Self| other.class() == self.class() && other.bits() == 2 * self.bits();
        Self::ALL.iter().copied().filter(|other| other.is_declarable() && *other != Self::F16x2).find(is_double)
    }
}

impl fmt::Debug for ScalarType {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(Self::VARIANTS.get(*self as usize).copied().unwrap_or(self.as_str()))
    }
}

impl fmt::Display for ScalarType {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.as_str())
    }
}

impl FromStr for ScalarType {
    type Err = PtxParseError;

    /// Reads a built-in type.
    fn from_str(word: &str) -> Result<Self, PtxParseError> {
        let words: Vec<_> = Self::ALL.iter().map(|ty| ty.as_str()).collect();
        position(&words, word).map(|index| Self::ALL[index])
    }
}
