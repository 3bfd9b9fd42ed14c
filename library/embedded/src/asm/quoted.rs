//! Finds the `asm` statements of C++ source that stands within a string, as it does for NVRTC.
//!
//! Such source is often completed at run time, so its statements are only counted.

use std::ops::Range;

use super::Statement;

/// An unresolved statement for each `asm("` in `literal`, which begins at the byte `start` of its file.
pub(crate) fn statements_in_string(literal: &str, start: usize) -> impl Iterator<Item = Statement> {
    keywords(literal)
        .map(move |it| Statement::unresolved(start + it.start..start + it.end, "it stands within a string"))
}

/// The place of each `asm` that a `(` and a string follow.
pub(crate) fn keywords(text: &str) -> impl Iterator<Item = Range<usize>> {
    let begins_statement = |at: &usize| {
        let is_word_start = !text[..*at].trim_end_matches('_').ends_with(|it: char| it.is_alphanumeric() || it == '.');
        let is_filler = |it: char| it.is_whitespace() || it == '_';
        let rest = text[at + "asm".len()..].trim_start_matches(is_filler);
        let rest = rest.strip_prefix("volatile").unwrap_or(rest).trim_start_matches(is_filler);
        is_word_start
            && rest.strip_prefix('(').is_some_and(|it| it.trim_start().trim_start_matches('\\').starts_with('"'))
    };
    memchr::memmem::find_iter(text.as_bytes(), b"asm").filter(begins_statement).map(|at| at..at + "asm".len())
}
