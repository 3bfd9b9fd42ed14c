//! State spaces and rounding modifiers.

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
    #[doc(hidden)]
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
