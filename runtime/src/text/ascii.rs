//! Classifies eight bytes at a time. A loop over single ones ends in a mispredicted branch for nearly every word.
//!
//! The bytes are a number, from its lowest on. A byte is marked by its top bit.

const EACH: u64 = u64::MAX / 255;
const TOPS: u64 = EACH << 7;

/// The first eight of `bytes`, if there are as many.
#[inline(always)]
pub(crate) fn eight(bytes: &[u8]) -> Option<u64> {
    bytes.first_chunk().copied().map(u64::from_le_bytes)
}

/// Marks what is at least `limit`. It takes each byte for ASCII, and leaves the other bits undefined.
#[inline(always)]
fn at_least(bytes: u64, limit: u8) -> u64 {
    (bytes & !TOPS) + EACH * u64::from(128 - limit)
}

/// Likewise marks what is not among the `count` from `first` on, where those differ only in their low bits.
#[inline(always)]
fn not_among(bytes: u64, first: u8, count: u8) -> u64 {
    at_least(bytes ^ (EACH * u64::from(first)), count)
}

#[inline(always)]
pub(crate) fn not_alphanumeric(bytes: u64) -> u64 {
    let lowercase = bytes | (EACH * 0x20);
    (not_among(bytes, b'0', 10) & (!at_least(lowercase, b'a') | at_least(lowercase, b'z' + 1)) | bytes) & TOPS
}

#[inline(always)]
pub(crate) fn not_digit(bytes: u64) -> u64 {
    (not_among(bytes, b'0', 10) | bytes) & TOPS
}

/// Marks `;`, white space and other control characters.
#[inline(always)]
pub(crate) fn blank_or_semicolon(bytes: u64) -> u64 {
    !(at_least(bytes, b'!') & not_among(bytes, b';', 1) | bytes) & TOPS
}

/// The bytes before the first that is marked, and their number.
#[inline(always)]
pub(crate) fn before(bytes: u64, marks: u64) -> Option<(u64, usize)> {
    if marks == 0 {
        return None;
    }
    let below_first_mark = (marks ^ (marks - 1)) >> 8;
    Some((bytes & below_first_mark, marks.trailing_zeros() as usize / 8))
}

pub(crate) fn is_in_word(byte: u8) -> bool {
    byte.is_ascii_alphanumeric() || matches!(byte, b'_' | b'$')
}

/// What follows the leading letters, digits, `_` and `$`.
#[inline(always)]
pub(crate) fn after_word(mut rest: &[u8]) -> &[u8] {
    while let Some(bytes) = eight(rest) {
        let ends = not_alphanumeric(bytes) & (not_among(bytes, b'_', 1) & not_among(bytes, b'$', 1) | bytes);
        if let Some((_, length)) = before(bytes, ends) {
            return &rest[length..];
        }
        rest = &rest[8..];
    }
    after(rest, is_in_word)
}

/// What follows the leading bytes of a class.
#[inline(always)]
pub(crate) fn after(mut rest: &[u8], is_in_class: impl Fn(u8) -> bool) -> &[u8] {
    while let [byte, others @ ..] = rest
        && is_in_class(*byte)
    {
        rest = others;
    }
    rest
}

/// The text from the next line break on.
#[inline]
pub(crate) fn after_line(rest: &[u8]) -> &[u8] {
    &rest[memchr::memchr(b'\n', rest).unwrap_or(rest.len())..]
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_byte_is_classified_alike_in_every_place() {
        for (byte, place) in (0..=u8::MAX).flat_map(|byte| (0..8).map(move |place| (byte, place))) {
            let mut text = *b"aZ09zAmM.";
            text[place] = byte;
            let bytes = eight(&text).unwrap();
            let found = |marks| before(bytes, marks).map(|(_, length)| length);
            assert_eq!(found(not_alphanumeric(bytes)), (!byte.is_ascii_alphanumeric()).then_some(place));
            assert_eq!(found(blank_or_semicolon(bytes)), (byte <= b' ' || byte == b';').then_some(place));
            assert_eq!(not_digit(bytes) >> (8 * place) & 0x80 == 0, byte.is_ascii_digit());
            assert_eq!(after_word(&text), after(&text, is_in_word));
        }
    }
}
