//! The text between `.source_begin` and `.source_end`, which is in another language and is one token for PTX.
//!
//! As in ptxas, only blanks may follow `.source_begin` on its line, and the text ends at the first line that holds only
//! `.source_end`. ptxas refuses CRLF line ends there; the lexer accepts them, and the checker reports them.

use std::borrow::Cow;
use std::ops::Range;

pub(crate) const BEGIN: &str = ".source_begin";
pub(crate) const END: &str = ".source_end";
const BLANKS: [char; 2] = [' ', '\t'];

/// The place of an embedded source, in offsets from the end of `.source_begin`.
pub(crate) struct Extent {
    /// The lines between the two markers, with their line ends.
    lines: Range<usize>,
    pub(crate) has_crlf: bool,
    /// The end of `.source_end`.
    pub(crate) end: usize,
}

/// Why `.source_begin` starts no embedded source.
pub(crate) enum Malformed {
    TextOnFirstLine,
    NeverEnds,
}

/// Finds the embedded source at the start of `rest`, the text after a `.source_begin`.
pub(crate) fn find(rest: &str) -> Result<Extent, Malformed> {
    let after_blanks = rest.trim_start_matches(BLANKS);
    let has_crlf = after_blanks.starts_with("\r\n");
    let body = after_blanks.strip_prefix(if has_crlf { "\r\n" } else { "\n" }).ok_or(Malformed::TextOnFirstLine)?;
    let start = rest.len() - body.len();
    let mut line_start = start;
    for line in body.split_inclusive('\n') {
        if let Some(after_marker) = line.trim_start_matches(BLANKS).strip_prefix(END)
            && let line_end = after_marker.trim_start_matches(BLANKS)
            // The marker may end the input, since `content` passes a token that stops right after it.
            && (line_end.is_empty() || line_end == "\n" || (has_crlf && line_end == "\r\n"))
        {
            return Ok(Extent {
                lines: start..line_start,
                has_crlf,
                end: line_start + line.len() - after_marker.len(),
            });
        }
        line_start += line.len();
    }
    Err(Malformed::NeverEnds)
}

/// The lines of an embedded source, given its whole `token`. `None` for any other token.
pub(crate) fn content(token: &str) -> Option<Cow<'_, str>> {
    let rest = token.strip_prefix(BEGIN)?;
    let Extent { lines, has_crlf, .. } = find(rest).ok()?;
    Some(if has_crlf { rest[lines].replace("\r\n", "\n").into() } else { rest[lines].into() })
}
