//! The string types of the tree: names, quoted strings and embedded sources.
//!
//! Each type validates its text when it is made, so a string cannot inject other PTX into a printed module.

use std::borrow::Borrow;
use std::cmp::Ordering;
use std::fmt;
use std::hash::{Hash, Hasher};
use std::ops::Deref;
use std::str::FromStr;

use crate::diagnostic::{Code, Diagnostic, PtxParseError, quoted};
use crate::text::ascii::is_in_word;
use crate::text::{ShortText, Span, embedded_source};

/// Defines a string type whose `FromStr` accepts only the texts for which `$is_valid` holds.
macro_rules! checked_text {
    ($(#[$meta:meta])* $name:ident, $is_valid:expr, $what:literal) => {
        $(#[$meta])*
        #[derive(Clone, PartialEq, Eq)]
        pub struct $name(pub(crate) ShortText);

        impl $name {
            /// The text.
            #[inline]
            pub fn as_str(&self) -> &str {
                self.0.as_str()
            }
        }

        impl FromStr for $name {
            type Err = PtxParseError;

            fn from_str(text: &str) -> Result<Self, PtxParseError> {
                if $is_valid(text) {
                    return Ok(Self(text.into()));
                }
                let message = format!("{} is not {}", quoted(text), $what);
                Err(PtxParseError::about(text, Diagnostic::new(Code::Syntax, Span::default(), message)))
            }
        }

        impl Deref for $name {
            type Target = str;

            #[inline]
            fn deref(&self) -> &str {
                self.0.as_str()
            }
        }

        impl AsRef<str> for $name {
            fn as_ref(&self) -> &str {
                self
            }
        }

        impl Ord for $name {
            fn cmp(&self, other: &Self) -> Ordering {
                self.as_str().cmp(other)
            }
        }

        impl PartialOrd for $name {
            fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
                Some(self.cmp(other))
            }
        }

        impl Hash for $name {
            /// Hashes like `str`, as `Borrow<str>` requires.
            fn hash<H: Hasher>(&self, state: &mut H) {
                self.as_str().hash(state);
            }
        }

        impl Borrow<str> for $name {
            fn borrow(&self) -> &str {
                self
            }
        }

        impl PartialEq<str> for $name {
            fn eq(&self, other: &str) -> bool {
                self.as_str() == other
            }
        }

        impl PartialEq<&str> for $name {
            fn eq(&self, other: &&str) -> bool {
                self.as_str() == *other
            }
        }

        impl fmt::Debug for $name {
            fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
                fmt::Debug::fmt(self.as_str(), f)
            }
        }

        impl fmt::Display for $name {
            fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
                f.pad(self)
            }
        }

        crate::text::serde_as_text!($name, as_str);
    };
}

checked_text! {
    /// The name of a register, variable, parameter, label or function. Make one with `"%r1".parse()`.
    Name, is_name, "a PTX name"
}

checked_text! {
    /// A name in debug information: a label, a variable, or with a leading dot a section.
    DebugName, |text: &str| is_name(text) || text.strip_prefix('.').is_some_and(is_word), "a label or a section's name"
}

checked_text! {
    /// The content of a string. PTX has no escapes, so it holds no `"`.
    Quoted, |text: &str| !text.contains('"'), "fit for a PTX string, which cannot hold `\"`"
}

checked_text! {
    /// The lines between `.source_begin` and `.source_end`. Each ends with `\n`, and none holds only `.source_end`.
    EmbeddedSource, is_embedded_source, "a run of whole lines without a `.source_end` line"
}

fn is_embedded_source(text: &str) -> bool {
    use embedded_source::{BEGIN, END, content};
    content(&format!("{BEGIN}\n{text}{END}")).is_some_and(|lines| lines == text)
}

fn is_word(text: &str) -> bool {
    !text.is_empty() && text.bytes().all(is_in_word)
}

fn is_name(text: &str) -> bool {
    let is_spelled_so = match text.as_bytes().first() {
        Some(b'_' | b'$' | b'%') => is_word(&text[1..]),
        first => first.is_some_and(u8::is_ascii_alphabetic) && is_word(text),
    };
    is_spelled_so && !is_reserved(text)
}

#[inline]
pub(crate) fn is_reserved(word: &str) -> bool {
    matches!(word, "WARP_SZ" | "function_name" | "inlined_at")
}

impl Name {
    /// Makes a name without validating it, for a `word` that the caller knows to be valid.
    #[inline]
    #[doc(hidden)]
    pub fn trusted(word: &str) -> Self {
        Self(word.into())
    }
}

impl From<Name> for DebugName {
    #[inline]
    fn from(name: Name) -> Self {
        Self(name.0)
    }
}
