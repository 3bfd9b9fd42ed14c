//! Finds the equal lines of a text and its formatted version, in linear time, for `diff.rs`.
//!
//! A search through two whole texts takes quadratic time where most lines differ. Formatting keeps every `;`, so the
//! texts are cut wherever both have had the same number of those, and only the parts are searched.

use ptx_instr::diff::common_subsequence;

/// The most lines of each text that one search takes. Only a section or a long comment has more between two `;`.
const WINDOW: usize = 256;

/// The index of a line in the old text, and of one in the new.
type Pair = (usize, usize);

pub struct Lines<'a> {
    /// The lines, with their ends.
    pub lines: Vec<&'a str>,
    /// For each line with a `;`, the number of those so far, and the index of the next line.
    cuts: Vec<(usize, usize)>,
}

impl<'a> Lines<'a> {
    pub fn of(text: &'a str) -> Self {
        let (mut lines, mut cuts) = (Vec::new(), Vec::new());
        let (mut start, mut semicolons) = (0, 0);
        for at in memchr::memchr2_iter(b';', b'\n', text.as_bytes()) {
            if text.as_bytes()[at] == b';' {
                semicolons += 1;
                continue;
            }
            lines.push(&text[start..=at]);
            start = at + 1;
            if semicolons > cuts.last().map_or(0, |(before, _)| *before) {
                cuts.push((semicolons, lines.len()));
            }
        }
        lines.extend(Some(&text[start..]).filter(|last| !last.is_empty()));
        Self { lines, cuts }
    }
}

/// Pairs of equal lines, in ascending order.
pub fn equal_lines(old: &Lines<'_>, new: &Lines<'_>) -> Vec<Pair> {
    let mut new_cuts = new.cuts.iter().peekable();
    let shared_cuts = old.cuts.iter().filter_map(|&(semicolons, old_end)| {
        while new_cuts.next_if(|(others, _)| *others < semicolons).is_some() {}
        Some((old_end, new_cuts.next_if(|(others, _)| *others == semicolons)?.1))
    });
    let (mut pairs, mut start) = (Vec::new(), (0, 0));
    for end in shared_cuts.chain([(old.lines.len(), new.lines.len())]) {
        while start.0 < end.0 && start.1 < end.1 {
            let (old, new) = (&old.lines[start.0..end.0], &new.lines[start.1..end.1]);
            let passed = search_window(old, new, |(was, is)| pairs.push((start.0 + was, start.1 + is)));
            start = (start.0 + passed.0, start.1 + passed.1);
        }
        start = end;
    }
    pairs
}

/// Reports the equal lines near the start of `old` and `new`, and returns how many lines of each it has dealt with.
fn search_window(old: &[&str], new: &[&str], mut report: impl FnMut(Pair)) -> Pair {
    if old[0] == new[0] {
        report((0, 0));
        return (1, 1);
    }
    let window = (old.len().min(WINDOW), new.len().min(WINDOW));
    let mut pairs = if window == (1, 1) { Vec::new() } else { common_subsequence(&old[..window.0], &new[..window.1]) };
    let mut passed = window;
    if window != (old.len(), new.len()) {
        // Lines near the window's end may have better partners beyond it, so they are searched again.
        pairs.truncate(pairs.partition_point(|&(was, is)| was.max(is) < WINDOW / 2).max(1));
        passed = pairs.last().map_or(window, |(was, is)| (was + 1, is + 1));
    }
    pairs.into_iter().for_each(report);
    passed
}

#[cfg(test)]
mod tests {
    use super::*;

    fn pairs(old: &str, new: &str) -> Vec<Pair> {
        equal_lines(&Lines::of(old), &Lines::of(new))
    }

    #[test]
    fn a_blank_line_is_paired_with_the_one_between_the_same_statements() {
        assert_eq!(pairs("a; b;\n\nc;\n\nd", " a;\n\n b;\n\n c;\n\nd"), [(1, 3), (3, 5), (4, 6)]);
        assert_eq!(pairs("", "a;"), []);
    }

    #[test]
    fn a_long_section_differs_only_where_it_was_changed() {
        let lines = |skipped: &[usize]| -> String {
            (0..10 * WINDOW).filter(|it| !skipped.contains(it)).map(|it| format!(".b32 {it}\n")).collect()
        };
        let (old, new) = (lines(&[3, 4, 700, WINDOW]), lines(&[0, 1500, 10 * WINDOW - 1]));
        let found = pairs(&old, &new);
        assert_eq!(found.len(), 10 * WINDOW - 7);
        assert!(found.iter().all(|&(was, is)| old.lines().nth(was) == new.lines().nth(is)));
        assert!(found.is_sorted_by(|one, next| one.0 < next.0 && one.1 < next.1));
    }
}
