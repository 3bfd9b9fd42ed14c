//! A unified diff of two texts, for `fmt --check` and for the failures of `roundtrip`.

use std::fmt::Write;
use std::time::Duration;

use similar::{ChangeTag, TextDiff};

use super::style::{ACCENT, BAD, GOOD, HEADING, Palette, printable};

/// Finding the shortest diff takes quadratic time where most lines differ. After this long, a longer diff will do.
const TIMEOUT: Duration = Duration::from_millis(200);

pub fn unified(name: &str, old: &[u8], new: &[u8], palette: Palette) -> String {
    let old = String::from_utf8_lossy(old);
    let new = String::from_utf8_lossy(new);
    let diff = TextDiff::configure().timeout(TIMEOUT).diff_lines(&old, &new);
    let mut text = palette.paint(HEADING, format_args!("--- {name}\n+++ {name}")) + "\n";
    for hunk in diff.unified_diff().iter_hunks() {
        let _ = writeln!(text, "{}", palette.paint(ACCENT, hunk.header()));
        for change in hunk.iter_changes() {
            let line = format!("{}{}", change.tag(), printable(change.value().trim_end_matches(['\r', '\n'])));
            text += &match change.tag() {
                ChangeTag::Delete => palette.paint(BAD, line),
                ChangeTag::Insert => palette.paint(GOOD, line),
                ChangeTag::Equal => line,
            };
            text += if change.missing_newline() { "\n\\ No newline at end of file\n" } else { "\n" };
        }
    }
    text
}
