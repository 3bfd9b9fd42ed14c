//! Words that many instructions and declarations share. `ptx-instr-notation` lists them.

pub(crate) use ptx_instr_notation::vocabulary::TypeClass;
use ptx_instr_notation::{for_each_rounding, for_each_scalar_type, for_each_state_space};

use crate::diagnostic::{Code, Diagnostic, PtxParseError, one_of, quoted};
use crate::text::keywords;

macro_rules! scalar_types {
    ($($variant:ident = $word:literal, $bits:literal, $class:ident;)+) => {
        keywords! {
            /// A data type. An instruction's own enum of types converts into this one.
            pub enum ScalarType { $($variant = $word,)+ }
        }

        impl ScalarType {
            /// The width in bits: of all lanes if packed, and of the handle for an opaque type.
            pub const fn bits(self) -> u32 {
                match self { $(Self::$variant => $bits,)+ }
            }

            pub(crate) const fn class(self) -> TypeClass {
                match self { $(Self::$variant => TypeClass::$class,)+ }
            }
        }
    };
}
for_each_scalar_type!(scalar_types);

impl ScalarType {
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
    }

    pub(crate) fn doubled(self) -> Option<Self> {
        let is_double = |other: &Self| other.class() == self.class() && other.bits() == 2 * self.bits();
        Self::ALL.iter().copied().filter(|other| other.is_declarable() && *other != Self::F16x2).find(is_double)
    }
}

macro_rules! state_spaces {
    ($($variant:ident = $word:literal;)+) => {
        keywords! {
            /// Where a variable lives, or what an instruction addresses.
            pub enum StateSpace { $($variant = $word,)+ }
        }
    };
}
for_each_state_space!(state_spaces);

impl StateSpace {
    /// The space that a word names: also `.const` for `.const[2]`.
    pub(crate) fn of_modifier(word: &str) -> Option<Self> {
        if word.starts_with(".const[") { Some(Self::Const) } else { Self::from_word(word) }
    }

    /// The space without its `::` qualifier: `.shared` for `.shared::cta`.
    pub const fn unqualified(self) -> Self {
        match self {
            Self::ParamEntry | Self::ParamFunc => Self::Param,
            Self::SharedCta | Self::SharedCluster => Self::Shared,
            other => other,
        }
    }
}

macro_rules! roundings {
    ($($variant:ident = $word:literal;)+) => {
        keywords! {
            /// A rounding modifier.
            pub enum Rounding { $($variant = $word,)+ }
        }
    };
}
for_each_rounding!(roundings);

/// The index of `word` in `words`.
pub fn position(words: &[&str], word: &str) -> Result<usize, PtxParseError> {
    words.iter().position(|known| *known == word).ok_or_else(|| {
        let message = format!("expected {}, found {}", one_of(words), quoted(word));
        PtxParseError::about(word, Diagnostic::new(Code::Syntax, Default::default(), message))
    })
}
