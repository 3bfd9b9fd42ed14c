//! Numbers the operands of the CuTe DSL's `inline_ptx`, whose templates write `{$w0}`, `{$rw0}` and `{$r0}`.

use std::ops::Range;

use crate::asm::{Operand, Parts, Text};

/// The keywords of the lists of operands that are written, read and written, and read.
pub(super) const KEYWORDS: [&[&str]; 3] = [&["write_only_types"], &["read_write_args"], &["read_only_args"]];
/// For each list, the letters in the template, and the constraint. `X` stands for an operand of any type.
const LISTS: [(&str, &str); 3] = [("w", "=&X"), ("rw", "+&X"), ("r", "X")];

/// One `{$r0}`.
struct Reference {
    bytes: Range<usize>,
    list: usize,
    index: usize,
}

/// The statement with this template, given the length of each list where that is known.
pub(super) fn parts(template: &Text, lengths: [Option<usize>; 3]) -> Parts {
    let references: Vec<_> =
        template.value.match_indices("{$").filter_map(|(at, _)| reference(&template.value, at)).collect();
    let needed = |list| references.iter().filter(|it| it.list == list).map(|it| it.index + 1).max().unwrap_or(0);
    let lengths = [0, 1, 2].map(|list| lengths[list].unwrap_or_else(|| needed(list)));

    let mut parts = Parts { is_volatile: true, clobbers: vec![("memory".into(), 0..0)], ..Parts::default() };
    for ((_, constraint), length) in LISTS.into_iter().zip(lengths) {
        parts.operands.extend(vec![Operand { constraint: constraint.into(), ..Operand::default() }; length]);
    }
    let mut copied = 0;
    for Reference { bytes, list, index } in references {
        // An index beyond its own list must not name an operand of the next.
        let first = if index < lengths[list] || list == LISTS.len() - 1 { list } else { LISTS.len() };
        let number = lengths[..first].iter().sum::<usize>() + index;
        parts.template.push_part(template, copied..bytes.start);
        copied = bytes.end;
        parts.template.push(&format!("${{{number}}}"), template.place(bytes));
    }
    parts.template.push_part(template, copied..template.value.len());
    parts
}

/// Parses what begins with the `{$` at `start`.
fn reference(text: &str, start: usize) -> Option<Reference> {
    let rest = &text[start + 2..];
    let name = &rest[..rest.bytes().take_while(u8::is_ascii_alphanumeric).count()];
    let letters = name.trim_end_matches(|it: char| it.is_ascii_digit());
    let list = LISTS.iter().position(|(known, _)| *known == letters).filter(|_| rest[name.len()..].starts_with('}'))?;
    let index = name[letters.len()..].parse::<u8>().ok()?.into();
    Some(Reference { bytes: start..start + name.len() + 3, list, index })
}
