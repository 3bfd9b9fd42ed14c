//! A unified diff of two texts that differ mostly in white space, for `fmt --check` and for the failures of
//! `roundtrip`.

use std::ops::Range;
use std::time::{Duration, Instant};

use similar::udiff::UnifiedHunkHeader;
use similar::{Algorithm, DiffOp, DiffTag};

use super::style::{ACCENT, BAD, GOOD, HEADING, Palette, printable};

/// Finding the shortest diff takes quadratic time where most lines differ. After this long, a longer diff will do.
const TIMEOUT: Duration = Duration::from_millis(200);
/// The number of equal lines that are shown around a change.
const CONTEXT: usize = 3;

pub fn unified(name: &str, old: &[u8], new: &[u8], palette: Palette) -> String {
    let texts = [old, new].map(String::from_utf8_lossy);
    let [old, new] = [&texts[0], &texts[1]].map(|text| text.split_inclusive('\n').collect::<Vec<_>>());
    let mut text = palette.paint(HEADING, format_args!("--- {name}\n+++ {name}")) + "\n";
    for hunk in similar::group_diff_ops(changes(&old, &new), CONTEXT) {
        text += &(palette.paint(ACCENT, UnifiedHunkHeader::new(&hunk)) + "\n");
        for (tag, in_old, in_new) in hunk.iter().map(DiffOp::as_tag_tuple) {
            if tag == DiffTag::Equal {
                old[in_old].iter().for_each(|line| write_line(' ', line, palette, &mut text));
            } else {
                old[in_old].iter().for_each(|line| write_line('-', line, palette, &mut text));
                new[in_new].iter().for_each(|line| write_line('+', line, palette, &mut text));
            }
        }
    }
    text
}

fn write_line(sign: char, line: &str, palette: Palette, out: &mut String) {
    let shown = printable(line.trim_end_matches(['\r', '\n']));
    if palette.is_colored && sign != ' ' {
        *out += &palette.paint(if sign == '-' { BAD } else { GOOD }, format_args!("{sign}{shown}"));
    } else {
        out.push(sign);
        *out += &shown;
    }
    *out += if line.ends_with(['\n', '\r']) { "\n" } else { "\n\\ No newline at end of file\n" };
}

/// Runs of equal and of replaced lines. Lines are paired by their text without white space, in which few differ.
fn changes(old: &[&str], new: &[&str]) -> Vec<DiffOp> {
    let [old_keys, new_keys] = [old, new].map(|lines| lines.iter().map(|line| key(line)).collect::<Vec<_>>());
    let deadline = Some(Instant::now() + TIMEOUT);
    let paired = similar::capture_diff_slices_deadline(Algorithm::Myers, &old_keys, &new_keys, deadline);
    let pairs = paired.iter().filter(|op| op.tag() == DiffTag::Equal).flat_map(|op| op.old_range().zip(op.new_range()));
    let replaced = |old: Range<usize>, new: Range<usize>| {
        let (old_index, old_len, new_index, new_len) = (old.start, old.len(), new.start, new.len());
        (old_len + new_len > 0).then_some(DiffOp::Replace { old_index, old_len, new_index, new_len })
    };
    let (mut changes, mut next) = (Vec::new(), (0, 0));
    for (old_index, new_index) in pairs.filter(|&(was, is)| old[was] == new[is]) {
        changes.extend(replaced(next.0..old_index, next.1..new_index));
        match changes.last_mut() {
            Some(DiffOp::Equal { len, .. }) => *len += 1,
            _ => changes.push(DiffOp::Equal { old_index, new_index, len: 1 }),
        }
        next = (old_index + 1, new_index + 1);
    }
    changes.extend(replaced(next.0..old.len(), next.1..new.len()));
    changes
}

/// A hash of the line without its white space. Lines with equal keys are still compared.
fn key(line: &str) -> u64 {
    line.bytes()
        .filter(|byte| !byte.is_ascii_whitespace())
        .fold(0, |key: u64, byte| key.wrapping_mul(131).wrapping_add(byte.into()))
}
