//! The round trip's fast path: compares two texts byte by byte, skipping white space and comments, to show without the
//! lexer that they have the same tokens.
//!
//! The comparison may give up on texts that are equal, and `proof.rs` then compares their tokens. It must not be used
//! on texts with strings.

use crate::ast::DataType;
use crate::text::ascii::{before, eight, not_digit};

/// If `source[start..]` begins with the tokens of `printed`, the offset after the last of them.
///
/// `start` is between two tokens, and `printed` ends with a token.
#[inline]
pub(super) fn match_printed(source: &[u8], start: usize, printed: &[u8]) -> Option<usize> {
    // The usual gaps of nvcc and of our printer are tried first, which needs no loop.
    let mut in_source = match source[start..] {
        [b'\n', b'\t', b'0'..=b'z', ..] => start + 2,
        _ => skip_blanks_and_comments(source, start),
    };
    let mut in_printed = match printed {
        [b'\n', b' ', b' ', b' ', b' ', b'0'..=b'z', ..] => 5,
        _ => skip_blanks(printed, 0),
    };
    loop {
        let common = common_prefix(&source[in_source..], &printed[in_printed..]);
        in_source += common;
        in_printed += common;
        let last = *printed.get(in_printed.wrapping_sub(1))?;
        if in_printed == printed.len() {
            let ends_token = last == b';' || source.get(in_source).is_none_or(u8::is_ascii_whitespace);
            return ends_token.then_some(in_source);
        }
        if last == b' ' && matches!(source[in_source..], [b'\t', b'%' | b'[' | b'$', ..]) {
            in_source += 1;
            continue;
        }
        let (next_in_source, next_in_printed) =
            (skip_blanks_and_comments(source, in_source), skip_blanks(printed, in_printed));
        match (next_in_source > in_source, next_in_printed > in_printed) {
            (false, false) => return None,
            (true, true) => {}
            _ if is_token_boundary(&printed[..in_printed], *printed.get(next_in_printed)?) => {}
            _ => return None,
        }
        (in_source, in_printed) = (next_in_source, next_in_printed);
    }
}

/// Whether two texts of a `.section` surely have the same values, however those are divided into lines and lists.
pub(super) fn sections_match(source: &str, printed: &str) -> bool {
    let mut sides = [source, printed].map(|text| SectionChunks { text: text.as_bytes(), offset: 0, ty: b"," });
    loop {
        while let (Some((one, one_end)), Some((other, other_end))) = (sides[0].peek_byte(), sides[1].peek_byte())
            && one == other
        {
            (sides[0].offset, sides[1].offset) = (one_end, other_end);
        }
        match [sides[0].next(), sides[1].next()] {
            [Some([]), Some([])] => return true,
            [Some(one), Some(other)] if one.len() == other.len() && one.iter().zip(other).all(|(a, b)| a == b) => {}
            _ => return false,
        }
    }
}

/// Splits a section at white space and commas. A comma stands for the type of its list, as in `normalize.rs`.
struct SectionChunks<'a> {
    text: &'a [u8],
    offset: usize,
    ty: &'a [u8],
}

impl<'a> SectionChunks<'a> {
    /// The digits of the next value and the offset after them, if a run of bytes goes on in the layout of nvcc or of
    /// our printer. Most of a section is such runs.
    #[inline(always)]
    fn peek_byte(&self) -> Option<(u64, usize)> {
        let value = match &self.text[self.offset..] {
            _ if self.ty != b".b8" => return None,
            [b',', b' ', value @ ..] | [b',', value @ ..] | [b'\n', b'.', b'b', b'8', b' ', value @ ..] => value,
            _ => return None,
        };
        let bytes = eight(value)?;
        let (digits, length) = before(bytes, not_digit(bytes))?;
        (length > 0 && matches!(value[length], b',' | b'\n'))
            .then_some((digits, self.text.len() - value.len() + length))
    }

    /// The next chunk, which is empty at the end. `None` at anything within which white space may not end a token.
    #[inline(always)]
    fn next(&mut self) -> Option<&'a [u8]> {
        self.offset = skip_blanks_and_comments(self.text, self.offset);
        let rest = &self.text[self.offset..];
        // Digits, letters, and the signs of names, types, labels, offsets and braces.
        let is_in_chunk = |byte: &&u8| matches!(byte, b'0'..=b':' | b'A'..=b'~' | b'.' | b'$' | b'%' | b'+' | b'-');
        let chunk = &rest[..rest.iter().take_while(is_in_chunk).count()];
        self.offset += chunk.len().max(1).min(rest.len());
        match (chunk, rest) {
            ([], [b',', ..]) => return Some(self.ty),
            ([], [_, ..]) => return None,
            (b".b8", _) => self.ty = chunk,
            ([b'.', ..], _) if str::from_utf8(chunk).ok().and_then(DataType::from_word).is_some() => self.ty = chunk,
            _ => {}
        }
        Some(chunk)
    }
}

/// Whether a token surely ends between `before` and `next`, so that white space there changes nothing.
#[inline]
fn is_token_boundary(before: &[u8], next: u8) -> bool {
    let is_punctuation = |byte| matches!(byte, b',' | b';' | b'{' | b'}' | b'(' | b')' | b'[' | b']');
    match (before, next) {
        ([.., last], _) if last.is_ascii_whitespace() || is_punctuation(*last) || is_punctuation(next) => true,
        // `1e+5` is one token.
        ([.., b'e' | b'E', b'+'], _) | ([.., b'e' | b'E'], b'+') => false,
        ([.., b'+'], _) | (_, b'+') => true,
        _ => false,
    }
}

#[inline]
fn common_prefix(one: &[u8], other: &[u8]) -> usize {
    let mut length = 0;
    while let (Some(one), Some(other)) = (one[length..].first_chunk(), other[length..].first_chunk()) {
        let difference = u64::from_le_bytes(*one) ^ u64::from_le_bytes(*other);
        if difference != 0 {
            return length + difference.trailing_zeros() as usize / 8;
        }
        length += 8;
    }
    // The last bytes are compared as one word too, which overlaps those before.
    if let (Some(one), Some(last)) = (one.get(..other.len()).and_then(<[u8]>::last_chunk), other.last_chunk()) {
        let difference = u64::from_le_bytes(*one) ^ u64::from_le_bytes(*last);
        return other.len() - 8 + difference.trailing_zeros() as usize / 8;
    }
    length + one[length..].iter().zip(&other[length..]).take_while(|(one, other)| one == other).count()
}

#[inline]
fn skip_blanks(text: &[u8], mut offset: usize) -> usize {
    while text.get(offset).is_some_and(u8::is_ascii_whitespace) {
        offset += 1;
    }
    offset
}

/// Skips only `//` comments, which compilers write between statements.
#[inline]
fn skip_blanks_and_comments(text: &[u8], mut offset: usize) -> usize {
    loop {
        offset = skip_blanks(text, offset);
        let [b'/', b'/', comment @ ..] = &text[offset..] else { return offset };
        offset += 2 + memchr::memchr(b'\n', comment).unwrap_or(comment.len());
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::text::tokens;

    fn texts(pieces: &[&str], length: u32) -> Vec<String> {
        let text = |number: usize| (0..length).map(|at| pieces[number / pieces.len().pow(at) % pieces.len()]).collect();
        (0..pieces.len().pow(length)).map(text).collect()
    }

    fn spellings(text: &str) -> Vec<&str> {
        tokens(text, 0..text.len()).map(|(_, span)| &text[span.range()]).collect()
    }

    #[test]
    fn texts_that_match_have_the_same_tokens() {
        let mut matches = 0;
        for content in texts(&["1", "e", "+", ",", "<", ".x", "/"], 3) {
            let spaced = |gaps: &str| {
                let pieces = content.split_inclusive(|character| character != '.').zip(gaps.split('|'));
                pieces.flat_map(|(piece, gap)| [piece, gap]).collect::<String>() + "5;"
            };
            let printed = texts(&["|", " |"], 3).into_iter().map(|gaps| spaced(&gaps));
            for printed in printed.filter(|text| !text.contains("//")) {
                for source in texts(&["|", " |", "\t// c\n|"], 3).iter().map(|gaps| spaced(gaps)) {
                    if let Some(end) = match_printed(source.as_bytes(), 0, printed.as_bytes()) {
                        assert_eq!(spellings(&source[..end]), spellings(&printed), "{source:?}");
                        matches += 1;
                    }
                }
            }
        }
        assert!(matches > 10_000, "{matches}");
    }

    #[test]
    fn sections_match_only_with_the_same_values_and_types() {
        let source = ".section .s { a: .b8 1 // c\n.b8 2,3 .b32 a+4 .b32 5 }";
        assert!(sections_match(source, ".section .s\n{\na:\n.b8 1, 2, 3\n.b32 a+4, 5\n}"));
        for (right, wrong) in [("2,3", "23"), ("2,3", "2"), (" .b32 a", ",a"), ("+4", ""), ("5 }", "5"), ("5", "\"5\"")]
        {
            assert!(!sections_match(source, &source.replace(right, wrong)), "{wrong}");
        }
    }

    #[test]
    fn runs_of_bytes_match_only_with_the_same_values_and_types() {
        let source = ".section .s {\n.b8 1\n.b8 20,3\n.b8 255\n.b32 4,5\n.b8 6\n.b8 7\n}\n\n\n\n\n\n\n\n";
        let printed = ".section .s {\n    .b8 1, 20, 3, 255\n    .b32 4, 5\n    .b8 6, 7\n}\n\n\n\n\n\n\n\n";
        assert!(sections_match(source, printed));
        for (right, wrong) in
            [("20", "2"), ("20", "20U"), (", 3", ""), ("255", "254"), ("5\n    .b8", "5,"), ("7", "7, 7")]
        {
            assert!(!sections_match(source, &printed.replace(right, wrong)), "{wrong}");
        }
    }

    #[test]
    fn a_match_ends_where_a_token_does() {
        assert_eq!(match_printed(b".loc 1 2 34", 0, b".loc 1 2 3"), None);
        assert_eq!(match_printed(b".loc\t1 2 3 4", 0, b"\n    .loc 1 2 3"), Some(10));
    }
}
