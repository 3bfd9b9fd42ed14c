//! What is known of PTX's words without any block.

pub(crate) mod conventions;
mod lists;
mod order;

pub use order::{OrderedGroup, looks_like_new_type, may_repeat};

/// What the bits of a type mean.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum TypeClass {
    /// `.pred`
    Predicate,
    /// Untyped bits.
    Bits,
    /// An unsigned integer, packed or not.
    Unsigned,
    /// A signed integer, packed or not.
    Signed,
    /// A floating-point format, packed or not.
    Float,
    /// A texture, sampler or surface.
    Opaque,
}

macro_rules! word_enum {
    ($(#[$doc:meta])* $name:ident { $($variant:ident = $word:literal;)+ }) => {
        $(#[$doc])*
        #[derive(Clone, Copy, Debug, PartialEq, Eq)]
        pub enum $name {
            $(#[doc = concat!("`", $word, "`")] $variant,)+
        }

        impl $name {
            /// Every word, with its dot.
            pub const WORDS: &[&str] = &[$($word),+];

            /// The variant that is spelled so, with its dot.
            pub fn from_word(word: &str) -> Option<Self> {
                match word {
                    $($word => Some(Self::$variant),)+
                    _ => None,
                }
            }

            /// Its spelling, with its dot.
            pub fn word(self) -> &'static str {
                Self::WORDS[self as usize]
            }
        }
    };
}

macro_rules! define_scalar_type {
    ($($variant:ident = $word:literal, $bits:literal, $class:ident;)+) => {
        word_enum! {
            /// A data type.
            ScalarType { $($variant = $word;)+ }
        }

        impl ScalarType {
            pub(crate) fn bits(self) -> u32 {
                match self { $(Self::$variant => $bits,)+ }
            }

            pub(crate) fn class(self) -> TypeClass {
                match self { $(Self::$variant => TypeClass::$class,)+ }
            }
        }
    };
}
crate::for_each_scalar_type!(define_scalar_type);

macro_rules! define_state_space {
    ($($list:tt)+) => {
        word_enum! {
            /// Where a variable lives, or what an instruction addresses.
            StateSpace { $($list)+ }
        }
    };
}
crate::for_each_state_space!(define_state_space);

macro_rules! define_rounding {
    ($($list:tt)+) => {
        word_enum! {
            /// A rounding modifier.
            Rounding { $($list)+ }
        }
    };
}
crate::for_each_rounding!(define_rounding);

/// Whether this word, without its dot, is a data type.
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
