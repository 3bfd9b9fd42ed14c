//! A unified diff of two texts that differ mostly in white space, for `fmt --check` and for the failures of
//! `roundtrip`.

use std::ops::Range;

use rayon::prelude::*;
use similar::udiff::UnifiedHunkHeader;
use similar::{DiffOp, DiffTag};

use super::line_pairs::{Lines, equal_lines};
use super::style::{ACCENT, BAD, GOOD, HEADING, Palette, printable};

/// The number of equal lines that are shown around a change.
const CONTEXT: usize = 3;
/// How many lines one thread writes at a time.
const BATCH: usize = 4096;

/// A line of the diff.
enum Line<'a> {
    Header(&'a [DiffOp]),
    Text(char, &'a str),
}

pub fn unified(name: &str, old: &[u8], new: &[u8], palette: Palette) -> String {
    let texts = [old, new].map(|bytes| encoding_rs::UTF_8.decode_without_bom_handling(bytes).0);
    let [old, new] = [&texts[0], &texts[1]].map(|text| Lines::of(text));
    let hunks = similar::group_diff_ops(changes(&old, &new), CONTEXT);
    let (old, new) = (old.lines, new.lines);
    let mut lines = Vec::new();
    for hunk in &hunks {
        lines.push(Line::Header(hunk));
        for (tag, in_old, in_new) in hunk.iter().map(DiffOp::as_tag_tuple) {
            if tag == DiffTag::Equal {
                lines.extend(old[in_old].iter().map(|line| Line::Text(' ', line)));
            } else {
                lines.extend(old[in_old].iter().map(|line| Line::Text('-', line)));
                lines.extend(new[in_new].iter().map(|line| Line::Text('+', line)));
            }
        }
    }
    let mut text = palette.paint(HEADING, format_args!("--- {name}\n+++ {name}")) + "\n";
    let render = |lines: &[Line<'_>]| {
        let mut text = String::new();
        lines.iter().for_each(|line| line.write(palette, &mut text));
        text
    };
    if lines.len() <= BATCH {
        text += &render(&lines);
    } else {
        text.par_extend(lines.par_chunks(BATCH).map(render));
    }
    text
}

impl Line<'_> {
    fn write(&self, palette: Palette, out: &mut String) {
        match *self {
            Self::Header(hunk) => *out += &(palette.paint(ACCENT, UnifiedHunkHeader::new(hunk)) + "\n"),
            Self::Text(sign, line) => {
                let shown = printable(line.trim_end_matches(['\r', '\n']));
                match sign {
                    '-' => palette.append(BAD, ["-", &shown], out),
                    '+' => palette.append(GOOD, ["+", &shown], out),
                    _ => out.extend([" ", &shown]),
                }
                *out += if line.ends_with(['\n', '\r']) { "\n" } else { "\n\\ No newline at end of file\n" };
            }
        }
    }
}

/// Runs of equal and of replaced lines.
fn changes(old: &Lines<'_>, new: &Lines<'_>) -> Vec<DiffOp> {
    let replaced = |old: Range<usize>, new: Range<usize>| {
        let (old_index, old_len, new_index, new_len) = (old.start, old.len(), new.start, new.len());
        (old_len + new_len > 0).then_some(DiffOp::Replace { old_index, old_len, new_index, new_len })
    };
    let (mut changes, mut next) = (Vec::new(), (0, 0));
    for (old_index, new_index) in equal_lines(old, new) {
        changes.extend(replaced(next.0..old_index, next.1..new_index));
        match changes.last_mut() {
            Some(DiffOp::Equal { len, .. }) => *len += 1,
            _ => changes.push(DiffOp::Equal { old_index, new_index, len: 1 }),
        }
        next = (old_index + 1, new_index + 1);
    }
    changes.extend(replaced(next.0..old.lines.len(), next.1..new.lines.len()));
    changes
}
