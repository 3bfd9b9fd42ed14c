//! Helpers that word messages: quoting input safely, counting, listing choices and suggesting a spelling.

use std::cmp::Reverse;

const LONGEST_QUOTE: usize = 60;
const LONGEST_LIST: usize = 12;

/// The character, or U+FFFD if printing it could disturb a terminal.
pub fn printable(character: char) -> char {
    let reorders_text = matches!(character, '\u{202A}'..='\u{202E}' | '\u{2066}'..='\u{2069}');
    if character.is_control() || reorders_text { char::REPLACEMENT_CHARACTER } else { character }
}

/// Text from the input in backticks, cut short and without control characters.
pub fn quoted(text: &str) -> String {
    let mut characters = text.chars();
    let shown: String = characters.by_ref().take(LONGEST_QUOTE).map(printable).collect();
    format!("`{shown}{}`", if characters.next().is_some() { "..." } else { "" })
}

/// A count with its noun: "1 loop", "2 loops".
pub fn counted(count: usize, noun: &str) -> String {
    if count == 1 { format!("1 {noun}") } else { format!("{count} {noun}s") }
}

/// A list of choices: "`a`", "`a` or `b`", "one of `a`, `b`, `c`".
pub(crate) fn one_of(choices: &[impl AsRef<str>]) -> String {
    let shown: Vec<_> = choices.iter().take(LONGEST_LIST).map(|choice| format!("`{}`", choice.as_ref())).collect();
    match choices.len() {
        ..=2 => shown.join(" or "),
        3..=LONGEST_LIST => format!("one of {}", shown.join(", ")),
        all => format!("one of {} and {} more", shown.join(", "), all - LONGEST_LIST),
    }
}

/// The known word that `word` is most likely a misspelling of.
pub fn closest<'k>(word: &str, known: impl IntoIterator<Item = &'k str>) -> Option<&'k str> {
    if word.len() > LONGEST_QUOTE {
        return None;
    }
    let tolerance = (word.len() / 3).clamp(1, 3);
    let length_difference = |other: &str| other.len().abs_diff(word.len());
    let distance = |other: &str| strsim::osa_distance(&word.to_lowercase(), &other.to_lowercase());
    // Among equally near words, prefer the one with the same beginning, which a typo seldom changes.
    let common_prefix = |other: &str| word.bytes().zip(other.bytes()).take_while(|(a, b)| a == b).count();
    let best = known
        .into_iter()
        .filter(|other| *other != word && length_difference(other) <= tolerance)
        .min_by_key(|other| (distance(other), Reverse(common_prefix(other)), length_difference(other), *other))?;
    if distance(best) <= tolerance { Some(best) } else { None }
}
