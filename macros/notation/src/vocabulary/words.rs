//! The small vocabularies of modifiers: state spaces, roundings, memory orders and scopes, comparisons and vector
//! sizes.

use std::fmt;

/// Defines an enum whose variants are words of PTX.
macro_rules! word_enum {
    ($(#[$doc:meta])* pub enum $name:ident { $($variant:ident = $word:literal,)+ }) => {
        $(#[$doc])*
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
        #[non_exhaustive]
        pub enum $name {
            $(#[doc = concat!("`", $word, "`")] $variant,)+
        }

        impl $name {
            /// Every variant.
            pub const ALL: &'static [Self] = &[$(Self::$variant),+];
            pub(crate) const WORDS: &'static [&'static str] = &[$($word),+];

            /// The variant of this spelling, which includes the dot.
            #[inline]
            pub fn from_word(word: &str) -> Option<Self> {
                match word {
                    $($word => Some(Self::$variant),)+
                    _ => None,
                }
            }

            /// The spelling, with the dot.
            #[inline]
            pub const fn as_str(self) -> &'static str {
                Self::WORDS[self as usize]
            }
        }

        impl fmt::Display for $name {
            fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
                f.pad(self.as_str())
            }
        }
    };
}

word_enum! {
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
    /// The space that an instruction's modifier names. That includes `.const` for the constant bank `.const[2]`.
    pub fn of_modifier(word: &str) -> Option<Self> {
        if word.starts_with(".const[") { Some(Self::Const) } else { Self::from_word(word) }
    }

    /// The space without its `::` qualifier: `.shared` for `.shared::cta`.
    #[inline]
    pub const fn unqualified(self) -> Self {
        match self {
            Self::ParamEntry | Self::ParamFunc => Self::Param,
            Self::SharedCta | Self::SharedCluster => Self::Shared,
            other => other,
        }
    }
}

word_enum! {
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

word_enum! {
    /// How an access or a fence orders other accesses to memory.
    pub enum MemoryOrder {
        Weak = ".weak",
        Relaxed = ".relaxed",
        Acquire = ".acquire",
        Release = ".release",
        AcqRel = ".acq_rel",
        Sc = ".sc",
    }
}

word_enum! {
    /// The threads for which an access or a fence is ordered.
    pub enum MemoryScope {
        Cta = ".cta",
        Cluster = ".cluster",
        Gpu = ".gpu",
        Sys = ".sys",
    }
}

word_enum! {
    /// The test of `setp` and its kin. The tests that end in `u` also hold if an operand is a NaN.
    pub enum Comparison {
        Eq = ".eq",
        Ne = ".ne",
        Lt = ".lt",
        Le = ".le",
        Gt = ".gt",
        Ge = ".ge",
        Lo = ".lo",
        Ls = ".ls",
        Hi = ".hi",
        Hs = ".hs",
        Equ = ".equ",
        Neu = ".neu",
        Ltu = ".ltu",
        Leu = ".leu",
        Gtu = ".gtu",
        Geu = ".geu",
        Num = ".num",
        Nan = ".nan",
    }
}

word_enum! {
    /// The length of a vector type, or of a vector access. Only an access can have `.v8`.
    pub enum VectorSize {
        V2 = ".v2",
        V4 = ".v4",
        V8 = ".v8",
    }
}

impl VectorSize {
    /// The number of elements.
    pub const fn lanes(self) -> u32 {
        match self {
            Self::V2 => 2,
            Self::V4 => 4,
            Self::V8 => 8,
        }
    }
}
