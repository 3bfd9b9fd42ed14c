//! The value of string literals, with the place in the file that each byte comes from.

use std::ops::Range;

use super::Unresolved;

/// A string that is put together from literals, and from pieces that are not known.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Text {
    /// The text, with escapes resolved. An unknown piece is one `?`.
    pub value: String,
    /// For each byte of `value`, the bytes of the file that spell it.
    pub origins: Vec<Range<usize>>,
    /// The unknown pieces, each with its offset in `value`, in order.
    pub unknown: Vec<(usize, Unresolved)>,
}

/// The language whose `\` escapes a literal has.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Escapes {
    None,
    Cpp,
    Python,
    Rust,
}

impl Text {
    /// Appends text that is not spelled out in the file, and that all of `origin` stands for.
    pub(crate) fn push(&mut self, text: &str, origin: Range<usize>) {
        self.value.push_str(text);
        self.origins.extend(std::iter::repeat_n(origin, text.len()));
    }

    pub(crate) fn push_unknown(&mut self, piece: Unresolved) {
        let offset = self.value.len();
        self.push("?", piece.span.clone());
        self.unknown.push((offset, piece));
    }

    /// Appends the value of what stands between a literal's quotes. `start` is its offset in the file.
    pub(crate) fn push_literal(&mut self, content: &str, start: usize, escapes: Escapes) {
        let mut at = 0;
        while let Some(first) = content[at..].chars().next() {
            let (character, length) = match first {
                '\\' if escapes != Escapes::None => escape(&content[at + 1..], escapes),
                '\r' if content[at..].starts_with("\r\n") => (None, 1),
                _ => (Some(first), first.len_utf8()),
            };
            if let Some(character) = character {
                self.push(character.encode_utf8(&mut [0; 4]), start + at..start + at + length);
            }
            at += length;
        }
    }

    /// Appends these bytes of `other`.
    pub(crate) fn push_part(&mut self, other: &Self, bytes: Range<usize>) {
        let [first, end] = [bytes.start, bytes.end].map(|limit| other.unknown.partition_point(|(at, _)| *at < limit));
        let moved = |(at, piece): &(usize, Unresolved)| (at - bytes.start + self.value.len(), piece.clone());
        self.unknown.extend(other.unknown[first..end].iter().map(moved));
        self.value.push_str(&other.value[bytes.clone()]);
        self.origins.extend_from_slice(&other.origins[bytes]);
    }

    pub(crate) fn append(&mut self, other: &Self) {
        self.push_part(other, 0..other.value.len());
    }

    /// The text, or else its first unknown piece.
    pub(crate) fn known(&self) -> Result<&str, Unresolved> {
        self.unknown.first().map_or(Ok(&self.value), |(_, piece)| Err(piece.clone()))
    }

    /// The bytes of the file from the first to the last of these bytes, if they stand in that order.
    pub(crate) fn place(&self, bytes: Range<usize>) -> Range<usize> {
        match &self.origins[bytes] {
            [first, .., last] if first.start <= last.start => first.start..last.end,
            [first, ..] => first.clone(),
            [] => 0..0,
        }
    }

    /// Splits a format string, as Python's `str.format` and Rust's `asm!` take it. `None` if a brace is unmatched.
    pub(crate) fn format_parts(&self) -> Option<Vec<FormatPart>> {
        let mut parts = Vec::new();
        let mut at = 0;
        while let Some(brace) = self.value[at..].find(['{', '}']).map(|found| at + found) {
            let rest = &self.value[brace..];
            if rest.starts_with("{{") || rest.starts_with("}}") {
                parts.push(FormatPart { literal: at..brace + 1, field: None });
                at = brace + 2;
            } else {
                let end = brace + rest.strip_prefix('{')?.find('}')? + 2;
                parts.push(FormatPart { literal: at..brace, field: Some(brace..end) });
                at = end;
            }
        }
        parts.push(FormatPart { literal: at..self.value.len(), field: None });
        Some(parts)
    }
}

/// The bytes of a format string that are copied, and the `{field}` after them, with its braces.
pub(crate) struct FormatPart {
    pub literal: Range<usize>,
    pub field: Option<Range<usize>>,
}

/// What a `\` before `rest` stands for, and the escape's length. An escaped line end stands for nothing.
fn escape(rest: &str, language: Escapes) -> (Option<char>, usize) {
    let numeric = |prefix: usize, radix: u32, most: usize| {
        let count = rest[prefix..].chars().take(most).take_while(|digit| digit.is_digit(radix)).count();
        let code = u32::from_str_radix(&rest[prefix..prefix + count], radix).ok().and_then(char::from_u32);
        (Some(code.unwrap_or(char::REPLACEMENT_CHARACTER)), 1 + prefix + count)
    };
    let Some(first) = rest.chars().next() else { return (None, 1) };
    let character = match first {
        '\n' | '\r' if language == Escapes::Rust => return (None, 1 + rest.len() - rest.trim_ascii_start().len()),
        '\n' => return (None, 2),
        '\r' if rest.starts_with("\r\n") => return (None, 3),
        '0'..='7' => return numeric(0, 8, if language == Escapes::Rust { 1 } else { 3 }),
        'x' => return numeric(1, 16, if language == Escapes::Cpp { usize::MAX } else { 2 }),
        'u' if rest.starts_with("u{") => {
            let (character, length) = numeric(2, 16, 6);
            return (character, length + usize::from(rest[length - 1..].starts_with('}')));
        }
        'u' => return numeric(1, 16, 4),
        'U' => return numeric(1, 16, 8),
        'a' => '\x07',
        'b' => '\x08',
        'f' => '\x0C',
        'n' => '\n',
        'r' => '\r',
        't' => '\t',
        'v' => '\x0B',
        '\\' | '\'' | '"' => first,
        _ if language == Escapes::Python => return (Some('\\'), 1),
        other => other,
    };
    (Some(character), 1 + first.len_utf8())
}
