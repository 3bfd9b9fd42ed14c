//! Words that many instructions and declarations share.

use crate::keywords::keywords;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum TypeClass {
    Predicate,
    Bits,
    Unsigned,
    Signed,
    Float,
    Opaque,
}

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

scalar_types! {
    Pred = ".pred", 1, Predicate;
    B1 = ".b1", 1, Bits;
    B2 = ".b2", 2, Bits;
    B4 = ".b4", 4, Bits;
    B8 = ".b8", 8, Bits;
    B16 = ".b16", 16, Bits;
    B32 = ".b32", 32, Bits;
    B64 = ".b64", 64, Bits;
    B128 = ".b128", 128, Bits;
    B1024 = ".b1024", 1024, Bits;
    U2 = ".u2", 2, Unsigned;
    U4 = ".u4", 4, Unsigned;
    U8 = ".u8", 8, Unsigned;
    U16 = ".u16", 16, Unsigned;
    U32 = ".u32", 32, Unsigned;
    U64 = ".u64", 64, Unsigned;
    S2 = ".s2", 2, Signed;
    S4 = ".s4", 4, Signed;
    S8 = ".s8", 8, Signed;
    S16 = ".s16", 16, Signed;
    S32 = ".s32", 32, Signed;
    S64 = ".s64", 64, Signed;
    U8x4 = ".u8x4", 32, Unsigned;
    U16x2 = ".u16x2", 32, Unsigned;
    S8x4 = ".s8x4", 32, Signed;
    S16x2 = ".s16x2", 32, Signed;
    F16 = ".f16", 16, Float;
    F16x2 = ".f16x2", 32, Float;
    Bf16 = ".bf16", 16, Float;
    Bf16x2 = ".bf16x2", 32, Float;
    Tf32 = ".tf32", 32, Float;
    F32 = ".f32", 32, Float;
    F32x2 = ".f32x2", 64, Float;
    F64 = ".f64", 64, Float;
    E2m1 = ".e2m1", 4, Float;
    E2m1x2 = ".e2m1x2", 8, Float;
    E2m1x4 = ".e2m1x4", 16, Float;
    E2m1p4x4 = ".e2m1p4x4", 32, Float;
    E2m3 = ".e2m3", 6, Float;
    E2m3x2 = ".e2m3x2", 16, Float;
    E2m3x4 = ".e2m3x4", 32, Float;
    E3m2 = ".e3m2", 6, Float;
    E3m2x2 = ".e3m2x2", 16, Float;
    E3m2x4 = ".e3m2x4", 32, Float;
    E4m3 = ".e4m3", 8, Float;
    E4m3x2 = ".e4m3x2", 16, Float;
    E4m3x4 = ".e4m3x4", 32, Float;
    E5m2 = ".e5m2", 8, Float;
    E5m2x2 = ".e5m2x2", 16, Float;
    E5m2x4 = ".e5m2x4", 32, Float;
    Ue4m3 = ".ue4m3", 8, Float;
    Ue5m3x2 = ".ue5m3x2", 16, Float;
    Ue8m0 = ".ue8m0", 8, Float;
    Ue8m0x2 = ".ue8m0x2", 16, Float;
    Ue8m0x4 = ".ue8m0x4", 32, Float;
    S2f6x2 = ".s2f6x2", 16, Float;
    B8x16 = ".b8x16", 128, Bits;
    B6x16P32 = ".b6x16_p32", 128, Bits;
    B4x16P64 = ".b4x16_p64", 128, Bits;
    Texref = ".texref", 64, Opaque;
    Samplerref = ".samplerref", 64, Opaque;
    Surfref = ".surfref", 64, Opaque;
}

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

keywords! {
    /// Where a variable lives, or what an instruction addresses.
    pub enum StateSpace {
        Reg = ".reg",
        Const = ".const",
        Global = ".global",
        Local = ".local",
        Param = ".param",
        ParamEntry = ".param::entry",
        ParamFunc = ".param::func",
        Shared = ".shared",
        SharedCta = ".shared::cta",
        SharedCluster = ".shared::cluster",
        Tex = ".tex",
    }
}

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

keywords! {
    /// A rounding modifier.
    pub enum Rounding {
        Rn = ".rn",
        Rna = ".rna",
        Rz = ".rz",
        Rm = ".rm",
        Rp = ".rp",
        Rs = ".rs",
        Rni = ".rni",
        Rzi = ".rzi",
        Rmi = ".rmi",
        Rpi = ".rpi",
    }
}

/// Modifiers that keep their order among themselves, while all others move freely.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum OrderedGroup {
    Types,
    Spaces,
    Layouts,
    BitCount,
    Priorities,
}

impl OrderedGroup {
    pub(crate) fn of(word: &str) -> Option<Self> {
        match word {
            ".row" | ".col" => Some(Self::Layouts),
            ".and" | ".xor" | ".popc" => Some(Self::BitCount),
            ".b1024" => None,
            _ if word.starts_with(".L2::evict_") => Some(Self::Priorities),
            _ if ScalarType::from_word(word).is_some() => Some(Self::Types),
            _ => StateSpace::from_word(word).map(|_| Self::Spaces),
        }
    }
}

/// Whether ptxas lets this modifier be written twice.
pub(crate) fn may_repeat(word: &str) -> bool {
    matches!(word, ".sat" | ".relu" | ".cc" | ".NaN" | ".approx" | ".sync" | ".satfinite" | ".shiftamt" | ".uni")
}
