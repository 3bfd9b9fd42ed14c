//! Macros that define an enum whose variants are words of PTX, such as `Linkage`. The tree uses them, and so does the
//! code that `ptx_instr!` generates for a set.

/// Defines an enum of words, with its spellings, `Display`, `FromStr` and serde.
#[doc(hidden)]
#[macro_export]
macro_rules! __keywords {
    ($(#[$meta:meta])* pub enum $name:ident { $($(#[$variant_meta:meta])* $variant:ident = $word:literal,)+ }) => {
        $(#[$meta])*
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
        #[non_exhaustive]
        pub enum $name {
            $(#[doc = ::core::concat!("`", $word, "`")] $(#[$variant_meta])* $variant,)+
        }

        impl $name {
            /// Every variant.
            pub const ALL: &'static [Self] = &[$(Self::$variant),+];
            const WORDS: &'static [&'static str] = &[$($word),+];
            #[allow(dead_code, reason = "only a form's table names the variants")]
            const VARIANTS: &'static str = ::core::stringify!($($variant)+);

            /// The word as it is written.
            #[inline]
            pub const fn as_str(self) -> &'static str {
                Self::WORDS[self as usize]
            }
        }

        impl ::core::fmt::Display for $name {
            #[inline]
            fn fmt(&self, f: &mut ::core::fmt::Formatter<'_>) -> ::core::fmt::Result {
                f.pad(self.as_str())
            }
        }

        impl ::core::str::FromStr for $name {
            type Err = $crate::PtxParseError;
            #[inline]
            fn from_str(word: &str) -> ::core::result::Result<Self, Self::Err> {
                $crate::__private::position(Self::WORDS, word).map(|index| Self::ALL[index])
            }
        }

        $crate::__serde_as_text!($name);
    };
}

/// As `__keywords!`, with a fast look-up for the parser.
macro_rules! keywords {
    ($(#[$meta:meta])* pub enum $name:ident { $($(#[$variant_meta:meta])* $variant:ident = $word:literal,)+ }) => {
        $crate::__keywords! { $(#[$meta])* pub enum $name { $($(#[$variant_meta])* $variant = $word,)+ } }

        impl $name {
            #[allow(dead_code, reason = "not every enum is read from text")]
            pub(crate) fn from_word(word: &str) -> Option<Self> {
                match word {
                    $($word => Some(Self::$variant),)+
                    _ => None,
                }
            }
        }
    };
}
pub(crate) use keywords;

/// Implements serde through `Display` and `FromStr`, so that deserializing validates the text.
#[cfg(feature = "serde")]
#[doc(hidden)]
#[macro_export]
macro_rules! __serde_as_text {
    ($name:ty) => {
        impl $crate::__private::serde::Serialize for $name {
            fn serialize<S: $crate::__private::serde::Serializer>(
                &self,
                to: S,
            ) -> ::core::result::Result<S::Ok, S::Error> {
                to.collect_str(self)
            }
        }

        impl<'de> $crate::__private::serde::Deserialize<'de> for $name {
            fn deserialize<D: $crate::__private::serde::Deserializer<'de>>(
                from: D,
            ) -> ::core::result::Result<Self, D::Error> {
                $crate::__private::deserialize_text(from)
            }
        }
    };
}

/// Expands to nothing, without the `serde` feature.
#[cfg(not(feature = "serde"))]
#[doc(hidden)]
#[macro_export]
macro_rules! __serde_as_text {
    ($name:ty) => {};
}
