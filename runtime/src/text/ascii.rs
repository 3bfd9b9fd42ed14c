//! Classifies eight bytes at a time in a `u64` (SWAR), for hot loops such as the scanner of `parse/quick/`. A loop over
//! single bytes ends in a mispredicted branch for nearly every word.
//!
//! The first byte of the text is the lowest byte of the `u64`. A function *marks* a byte by setting its top bit.

/// 1 in every byte. Multiplying by a byte repeats that byte eight times.
const EACH: u64 = u64::MAX / 255;
/// The top bit of every byte.
const TOPS: u64 = EACH << 7;

/// The first eight of `bytes` as a `u64`. `None` if there are fewer.
#[inline(always)]
pub(crate) fn eight(bytes: &[u8]) -> Option<u64> {
    bytes.first_chunk().copied().map(u64::from_le_bytes)
}

/// Up to 16 bytes as a `u128`. They are joined in registers, from a first and a last part that may overlap.
#[inline(always)]
pub(crate) fn up_to_sixteen(bytes: &[u8]) -> u128 {
    if let (Some(first), Some(last)) = (bytes.first_chunk(), bytes.last_chunk()) {
        u128::from(u64::from_le_bytes(*first)) | u128::from(u64::from_le_bytes(*last)) << (8 * (bytes.len() - 8))
    } else if let (Some(first), Some(last)) = (bytes.first_chunk(), bytes.last_chunk()) {
        (u64::from(u32::from_le_bytes(*first)) | u64::from(u32::from_le_bytes(*last)) << (8 * (bytes.len() - 4))).into()
    } else if bytes.is_empty() {
        0
    } else {
        let at = |index: usize| u32::from(bytes[index]) << (8 * index);
        (at(0) | at(bytes.len() / 2) | at(bytes.len() - 1)).into()
    }
}

/// Marks the bytes that are at least `limit`. The input's top bits are ignored, and the result's other bits are
/// undefined.
#[inline(always)]
fn at_least(bytes: u64, limit: u8) -> u64 {
    (bytes & !TOPS) + EACH * u64::from(128 - limit)
}

/// Marks the bytes outside `first..first + count`. The bytes of that range must differ only in their low bits.
#[inline(always)]
fn not_among(bytes: u64, first: u8, count: u8) -> u64 {
    at_least(bytes ^ (EACH * u64::from(first)), count)
}

#[inline(always)]
fn not_alphanumeric(bytes: u64) -> u64 {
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

/// The bytes before the first marked byte, and their count. `None` if no byte is marked.
#[inline(always)]
pub(crate) fn before(bytes: u64, marks: u64) -> Option<(u64, usize)> {
    if marks == 0 {
        return None;
    }
    let below_first_mark = (marks ^ (marks - 1)) >> 8;
    Some((bytes & below_first_mark, marks.trailing_zeros() as usize / 8))
}

/// Whether the byte is a letter, a digit, `_` or `$`.
#[inline(always)]
pub(crate) fn is_in_word(byte: u8) -> bool {
    const IS_IN_WORD: &[bool; 256] = &{
        let (mut table, mut byte) = ([false; 256], 0_u8);
        while byte.is_ascii() {
            table[byte as usize] = byte.is_ascii_alphanumeric() || matches!(byte, b'_' | b'$');
            byte += 1;
        }
        table
    };
    IS_IN_WORD[usize::from(byte)]
}

/// Skips the leading letters, digits, `_` and `$`, and returns the rest.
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

/// Skips the leading bytes for which `is_in_class` holds, and returns the rest.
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
