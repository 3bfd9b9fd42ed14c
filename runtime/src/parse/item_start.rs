//! Guesses from the first word of a line that an item starts there, so that a text can be cut without reading all of
//! it.
//!
//! Compilers start each function and variable at the start of a line, and indent what is inside a body. The guess can
//! be wrong, as in a comment, so the caller must confirm it by parsing.

use std::ops::Range;

use memchr::memmem;

const KEYWORDS: [&[u8]; 6] = [b".visible ", b".weak ", b".entry ", b".func ", b".global ", b".const "];
/// Compilers indent the start of a section.
const SECTION: &[u8] = b"\n\t.section\t";

/// The first word of the last line in `text[from..]` that looks like the start of an item, with the blank after it.
pub(crate) fn last_in(text: &[u8], from: usize) -> Option<Range<usize>> {
    let keyword_after = |line_end: usize| {
        let start = from + line_end + 1;
        KEYWORDS.iter().find(|keyword| text[start..].starts_with(keyword)).map(|keyword| start..start + keyword.len())
    };
    // Searching forward is several times as fast as searching backward.
    let keyword = memmem::find_iter(&text[from..], b"\n.").filter_map(keyword_after).last();
    let rest = keyword.as_ref().map_or(from, |keyword| keyword.end);
    let section = memmem::find_iter(&text[rest..], SECTION).last();
    section.map(|at| rest + at + 2..rest + at + SECTION.len()).or(keyword)
}
