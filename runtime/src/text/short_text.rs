//! The small-string type behind the tree's names: 16 bytes, of which up to 15 hold the text inline.
//!
//! An inline string is cut from the source in two registers. The small-string crates copy byte arrays through the
//! stack, and the processor stalls when it reads them back. `docs/performance.md` has what the `unsafe` here gains.

use std::cell::Cell;
use std::fmt;
use std::num::NonZeroU64;
use std::ops::Range;
use std::sync::Arc;

use super::ascii::up_to_sixteen;

const INLINE: usize = 15;

/// An immutable string. A text of up to 15 bytes is always inline, so equal texts have equal representations.
#[derive(Clone, PartialEq, Eq, Hash)]
pub(crate) enum ShortText {
    Inline(Inline),
    /// An `Arc<str>` would be two words long, and leave no room for the enum's tag.
    Shared(Arc<String>),
}

/// Invariant: the 16 bytes are those of a `str`, then zeros, and in the last byte the `str`'s length plus one.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
#[repr(C)]
pub(crate) struct Inline(u64, NonZeroU64);

impl Inline {
    /// `chunk` begins with `word`, which has at most `INLINE` bytes.
    #[inline(always)]
    fn new(word: &str, chunk: [u8; 16]) -> Option<Self> {
        let mask = (1 << (8 * word.len())) - 1;
        let last_byte = (word.len() as u128 + 1) << (8 * INLINE);
        let bytes = (u128::from_le_bytes(chunk) & mask) | last_byte;
        let low = (bytes as u64).to_le();
        let high = ((bytes >> 64) as u64).to_le();
        Some(Self(low, NonZeroU64::new(high)?))
    }

    #[inline(always)]
    fn len(&self) -> usize {
        usize::from(self.1.get().to_ne_bytes()[7]) - 1
    }

    #[inline(always)]
    #[allow(unsafe_code)]
    fn as_str(&self) -> &str {
        // SAFETY: `repr(C)` makes `self` 16 initialised bytes, and by the invariant the first `len` are a `str`.
        unsafe { str::from_utf8_unchecked(std::slice::from_raw_parts(std::ptr::from_ref(self).cast(), self.len())) }
    }

    /// Copies all 16 bytes and keeps the first `len`, which spares a call of `memcpy`.
    #[inline(always)]
    #[allow(unsafe_code)]
    fn write(&self, out: &mut String) {
        out.reserve(size_of::<Self>());
        // SAFETY: there is room for the 16 bytes, and by the invariant the `len` that are kept are a `str`.
        unsafe {
            let bytes = out.as_mut_vec();
            bytes.as_mut_ptr().add(bytes.len()).cast::<Self>().write_unaligned(*self);
            bytes.set_len(bytes.len() + self.len());
        }
    }
}

impl ShortText {
    /// Makes a text of up to eight ASCII characters, which start at the lowest byte of `bytes`. The unused bytes must
    /// be zero.
    #[inline(always)]
    pub(crate) const fn from_ascii(bytes: u64, length: usize) -> Self {
        const LOW_BITS: u64 = u64::from_le_bytes([0x7F; 8]);
        let last = NonZeroU64::new(((if length < 8 { length } else { 8 } as u64 + 1) << 56).to_le())
            .expect("it is at least 1");
        Self::Inline(Inline((bytes & LOW_BITS).to_le(), last))
    }

    /// The text as a big-endian number, for use as a cheap key. `None` unless the text has one to eight bytes.
    #[inline]
    pub(crate) fn as_number(&self) -> Option<u64> {
        let Self::Inline(inline) = self else { return None };
        let unused = 8_usize.wrapping_sub(inline.len());
        (unused < 8).then(|| u64::from_be(inline.0) >> (8 * unused))
    }

    /// Appends the text.
    #[inline(always)]
    pub(crate) fn write(&self, out: &mut String) {
        match self {
            Self::Inline(inline) => inline.write(out),
            Self::Shared(text) => out.push_str(text),
        }
    }

    #[inline]
    pub(crate) fn as_str(&self) -> &str {
        match self {
            Self::Inline(inline) => inline.as_str(),
            Self::Shared(text) => text,
        }
    }
}

/// Makes names from the source. Long names, such as a parameter's mangled name, tend to recur soon, so recent ones
/// share their allocation.
#[derive(Default)]
pub(crate) struct NameCache {
    recent: [Cell<Option<Arc<String>>>; 32],
}

impl NameCache {
    /// `text[range]` as a `ShortText`.
    #[inline(always)]
    pub(crate) fn get(&self, text: &str, range: Range<usize>) -> ShortText {
        let chunk = text.as_bytes()[range.start..].first_chunk();
        let word = &text[range];
        if let Some(chunk) = chunk
            && word.len() <= INLINE
            && let Some(inline) = Inline::new(word, *chunk)
        {
            return ShortText::Inline(inline);
        }
        self.copy(word)
    }

    /// The slow path, for a word that is long or too near the end of the source to be read as one 16-byte chunk.
    fn copy(&self, word: &str) -> ShortText {
        if word.len() <= INLINE {
            return word.into();
        }
        let last = word.as_bytes()[word.len() - 1];
        let slot = &self.recent[(word.len() + usize::from(last)) % self.recent.len()];
        let shared = match slot.take() {
            Some(recent) if *recent == word => recent,
            _ => Arc::new(word.into()),
        };
        slot.set(Some(shared.clone()));
        ShortText::Shared(shared)
    }
}

impl fmt::Debug for ShortText {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.as_str().fmt(f)
    }
}

impl From<&str> for ShortText {
    fn from(text: &str) -> Self {
        if text.len() <= INLINE
            && let Some(inline) = Inline::new(text, up_to_sixteen(text.as_bytes()).to_le_bytes())
        {
            return Self::Inline(inline);
        }
        Self::Shared(Arc::new(text.into()))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_cut_is_the_text_and_equals_a_copy() {
        let text = "a\0é漢%rd12_$\u{1F600}0123456789abcdefgh";
        let names = NameCache::default();
        let boundaries: Vec<usize> = (0..=text.len()).filter(|at| text.is_char_boundary(*at)).collect();
        for (index, &start) in boundaries.iter().enumerate() {
            for &end in &boundaries[index..] {
                let word = &text[start..end];
                let cut = names.get(text, start..end);
                assert_eq!(cut.as_str(), word);
                assert_eq!(cut, ShortText::from(word));
                let mut out = String::from(word);
                cut.write(&mut out);
                assert_eq!(out, word.repeat(2));
                assert_eq!(matches!(cut, ShortText::Inline(_)), word.len() <= INLINE);
            }
        }
        assert_eq!(size_of::<ShortText>(), 16);
    }
}
