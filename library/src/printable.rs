//! Makes untrusted text safe to show on a terminal.

use ptx_instr_runtime::__internal as runtime;

/// Makes a name, a path or a line from an untrusted file safe to show on a terminal.
///
/// Control characters other than tab, and characters that reorder text, become `U+FFFD`. After 400 characters, `...`
/// takes the place of the rest.
///
/// ```
/// assert_eq!(ptx_instr::printable("k\x1b[2J.cu"), "k\u{FFFD}[2J.cu");
/// ```
pub fn printable(text: &str) -> String {
    const MAX_CHARACTERS: usize = 400;
    if text.len() <= MAX_CHARACTERS && text.bytes().all(|byte| matches!(byte, b' '..=b'~' | b'\t')) {
        return text.into();
    }
    let safe = |character| if character == '\t' { character } else { runtime::printable(character) };
    let mut characters = text.chars();
    let shown: String = characters.by_ref().take(MAX_CHARACTERS).map(safe).collect();
    if characters.next().is_some() { shown + "..." } else { shown }
}
