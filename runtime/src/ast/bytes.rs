//! Compact storage for the runs of `.b8` values that make up most of a debug section.

use std::fmt;
use std::ops::{Deref, DerefMut};

/// The most bytes that fit inline without making a [`SectionEntry`](super::SectionEntry) larger.
const INLINE: usize = 22;

/// The bytes of `.b8 1, 17`. They dereference to a slice, and are made with `From`.
#[derive(Clone)]
#[cfg_attr(feature = "serde", derive(serde::Deserialize), serde(from = "Vec<u8>"))]
pub struct Bytes(Repr);

/// Debug information has a run of bytes between any two references. Most runs are short, and are stored inline.
#[derive(Clone)]
enum Repr {
    Inline(u8, [u8; INLINE]),
    /// Boxed twice, since a pointer to a slice is two words long.
    #[allow(clippy::redundant_allocation)]
    Boxed(Box<Box<[u8]>>),
}

impl From<&[u8]> for Bytes {
    #[inline]
    fn from(bytes: &[u8]) -> Self {
        if bytes.len() > INLINE {
            return Self(Repr::Boxed(Box::new(bytes.into())));
        }
        let mut inline = [0; INLINE];
        inline[..bytes.len()].copy_from_slice(bytes);
        Self(Repr::Inline(bytes.len() as u8, inline))
    }
}

impl From<Vec<u8>> for Bytes {
    fn from(bytes: Vec<u8>) -> Self {
        bytes[..].into()
    }
}

impl Deref for Bytes {
    type Target = [u8];

    #[inline]
    fn deref(&self) -> &[u8] {
        match &self.0 {
            Repr::Inline(length, bytes) => &bytes[..usize::from(*length)],
            Repr::Boxed(bytes) => bytes,
        }
    }
}

impl DerefMut for Bytes {
    fn deref_mut(&mut self) -> &mut [u8] {
        match &mut self.0 {
            Repr::Inline(length, bytes) => &mut bytes[..usize::from(*length)],
            Repr::Boxed(bytes) => bytes,
        }
    }
}

impl AsRef<[u8]> for Bytes {
    fn as_ref(&self) -> &[u8] {
        self
    }
}

impl PartialEq for Bytes {
    fn eq(&self, other: &Self) -> bool {
        **self == **other
    }
}

impl Eq for Bytes {}

impl fmt::Debug for Bytes {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        (**self).fmt(f)
    }
}

#[cfg(feature = "serde")]
impl serde::Serialize for Bytes {
    fn serialize<S: serde::Serializer>(&self, to: S) -> Result<S::Ok, S::Error> {
        (**self).serialize(to)
    }
}
