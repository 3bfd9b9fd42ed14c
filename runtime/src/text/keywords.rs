//! Macros for the tree's types that are spelled as one word or string, such as `Linkage`.

/// Defines an enum of words, with its spellings, `Display`, `FromStr` and serde.
macro_rules! keywords {
    ($(#[$meta:meta])* pub enum $name:ident { $($(#[$variant_meta:meta])* $variant:ident = $word:literal,)+ }) => {
        $(#[$meta])*
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
        #[non_exhaustive]
        pub enum $name {
            $(#[doc = concat!("`", $word, "`")] $(#[$variant_meta])* $variant,)+
        }

        impl $name {
            /// Every variant.
            pub const ALL: &'static [Self] = &[$(Self::$variant),+];
            const WORDS: &'static [&'static str] = &[$($word),+];

            /// The word as it is written.
            #[inline]
            pub const fn as_str(self) -> &'static str {
                Self::WORDS[self as usize]
            }

            #[allow(dead_code, reason = "not every enum is read from text")]
            pub(crate) fn from_word(word: &str) -> Option<Self> {
                match word {
                    $($word => Some(Self::$variant),)+
                    _ => None,
                }
            }
        }

        impl std::fmt::Display for $name {
            #[inline]
            fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
                f.pad(self.as_str())
            }
        }

        impl std::str::FromStr for $name {
            type Err = $crate::PtxParseError;
            #[inline]
            fn from_str(word: &str) -> Result<Self, Self::Err> {
                $crate::__private::member::parse(Self::ALL, Self::WORDS, word)
            }
        }

        $crate::text::serde_as_text!($name, as_str);
    };
}
pub(crate) use keywords;

/// Implements serde through `FromStr`, so that deserializing validates the text. Serializing uses `Display`, or the
/// faster `as_str` for a type that has it.
macro_rules! serde_as_text {
    ($name:ty) => {
        $crate::text::serde_as_text!($name, |node, to| to.collect_str(node));
    };
    ($name:ty, as_str) => {
        $crate::text::serde_as_text!($name, |node, to| to.serialize_str(node.as_str()));
    };
    ($name:ty, |$node:ident, $to:ident| $serialize:expr) => {
        #[cfg(feature = "serde")]
        impl serde::Serialize for $name {
            fn serialize<S: serde::Serializer>(&self, $to: S) -> Result<S::Ok, S::Error> {
                let $node = self;
                $serialize
            }
        }

        #[cfg(feature = "serde")]
        impl<'de> serde::Deserialize<'de> for $name {
            fn deserialize<D: serde::Deserializer<'de>>(from: D) -> Result<Self, D::Error> {
                $crate::__private::deserialize_text(from)
            }
        }
    };
}
pub(crate) use serde_as_text;
