//! Finds where a PTX module begins and ends that is embedded as plain text, as by `include_str!` or `bin2c`.
//!
//! Only a C string has a terminator. Rust puts the next string directly after the last byte, so the end is found by
//! following the module's top-level items.

use std::io;
use std::ops::Range;

use memchr::memmem;

use super::MAX_MODULE_BYTES;
use super::contents::{Contents, Target};
use super::payload::Payload;
use super::storage::Storage;

pub(super) const VERSION: &[u8] = b".version";
/// How far from `.version` the target's name is looked for.
const MAX_HEADER_BYTES: usize = 1024;
/// How far before `.version` a module's first comment is looked for.
const MAX_PREAMBLE_BYTES: u64 = 1 << 14;

/// The directives that begin a top-level item which ends with `;` or `}`.
const ITEM_DIRECTIVES: &str = "alias common const entry extern func global local metadata_section \
    nv_intermediate_source_section pragma reg section shared tex visible weak";

/// Lists the module whose `.version` is at the start of `room`, if there is one, and gives its end.
///
/// Comments before `.version` belong to the module, back to `earliest`.
pub(super) fn list(
    storage: &Storage,
    earliest: u64,
    room: Range<u64>,
    contents: &mut Contents,
) -> io::Result<Option<u64>> {
    let Some(arch) = target_at(storage, &room)? else { return Ok(None) };
    let run = room.start..end_of_run(storage, &room)?;
    let length = if run.end - run.start > MAX_MODULE_BYTES {
        // Reading the module will report its size.
        run.end - run.start
    } else {
        let text = storage.read(&run, usize::MAX)?;
        let Some(length) = module_length(&text) else { return Ok(None) };
        // Comments after the last item belong to the module if its string ends with them.
        let is_terminated = storage.read(&(run.end..room.end), 1)?.iter().all(|&byte| byte == 0);
        let has_only_comments_left = tokens(&text[length..]).all(|(token, _)| is_trivia(token));
        (if is_terminated && has_only_comments_left { text.len() } else { length }) as u64
    };
    let before = earliest.max(room.start.saturating_sub(MAX_PREAMBLE_BYTES))..room.start;
    let start = room.start - preamble_length(&storage.read(&before, usize::MAX)?) as u64;
    contents.start_container(start);
    contents.add_module(arch, Payload::plain(start..room.start + length));
    Ok(Some(room.start + length))
}

/// The target of the module that `text` begins with. `None` unless it begins with `.version` and `.target`.
pub(super) fn target(text: &[u8]) -> Option<Target> {
    let mut words = tokens(text).map(|(token, _)| token).filter(|token| !is_trivia(token));
    let is_header = words.next()? == VERSION && words.next()?[0].is_ascii_digit() && words.next()? == b".target";
    words.take_while(|word| is_header && word[0] != b'.').find_map(Target::parse)
}

/// The names of the kernels that `text` declares.
pub(super) fn kernel_names(text: &[u8]) -> Vec<String> {
    let mut words = tokens(text).map(|(token, _)| token).filter(|token| !is_trivia(token));
    let mut next_name = || words.find(|word| word.ends_with(b".entry")).and_then(|_| words.next());
    std::iter::from_fn(|| Some(String::from_utf8_lossy(next_name()?).into_owned())).collect()
}

fn target_at(storage: &Storage, room: &Range<u64>) -> io::Result<Option<Target>> {
    Ok(target(&storage.read(room, MAX_HEADER_BYTES)?))
}

/// Where the text at the start of `room` ends at the latest: at a control character, or at the next module's header.
fn end_of_run(storage: &Storage, room: &Range<u64>) -> io::Result<u64> {
    let first_stop = |bytes: &[u8]| {
        let before_version = &bytes[..memmem::find(bytes, VERSION).unwrap_or(bytes.len())];
        let stop = before_version.iter().position(|&byte| is_binary(byte)).unwrap_or(before_version.len());
        (stop < bytes.len()).then_some(stop)
    };
    let mut at = room.start;
    while let Some(stop) = storage.search(at + 1..room.end, first_stop)? {
        let rest = stop..room.end;
        if is_binary(storage.read(&rest, 1)?[0]) || target_at(storage, &rest)?.is_some() {
            return Ok(stop);
        }
        at = stop;
    }
    Ok(room.end)
}

/// The length of the module that `run` begins with. `None` for a header alone, such as a code generator keeps.
///
/// Where in doubt, the module takes more text and not less: a syntax error is better than code that is left out.
fn module_length(run: &[u8]) -> Option<usize> {
    let last_line = run.trim_ascii_end().rsplit(|&byte| byte == b'\n').next()?;
    if last_line.trim_ascii_start() == b"}" {
        return Some(run.len());
    }
    let mut end = None;
    // The depth of braces, while inside an item.
    let mut item: Option<usize> = None;
    let mut is_file_directive = false;
    // Whether the current line has text that is not PTX.
    let mut is_foreign = false;
    for (token, token_end) in tokens(run) {
        match (token, &mut item) {
            (b"{", Some(depth)) => *depth += 1,
            (b"}", Some(depth @ 2..)) => *depth -= 1,
            (b"}", Some(_)) | (b";", Some(0)) => (item, end) = (None, Some(token_end)),
            (_, Some(_)) => {}
            (b"\n", None) => {
                end = end.map(|end| if is_file_directive { token_end - 1 } else { end });
                (is_file_directive, is_foreign) = (false, false);
            }
            _ if is_foreign || is_file_directive || is_trivia(token) => {}
            _ if begins_item(token) => item = Some(0),
            // The `;` after an initializer's braces.
            (b";", None) => end = end.map(|_| token_end),
            (b".file", None) => is_file_directive = end.is_some(),
            _ => is_foreign = end.is_some(),
        }
    }
    if item.is_some() { Some(run.len()) } else { end.map(|end| end + epilogue_length(&run[end..])) }
}

/// The length of the rest of a module's last line, if that is blank or a comment, and of the blank lines after it.
fn epilogue_length(after: &[u8]) -> usize {
    let lines = after.split_inclusive(|&byte| byte == b'\n').enumerate();
    let is_part = |(index, line): &(usize, &[u8])| {
        line.ends_with(b"\n") && (line.trim_ascii().is_empty() || *index == 0 && is_comment(line))
    };
    lines.take_while(is_part).map(|(_, line)| line.len()).sum()
}

/// The length of the comments and blank lines that `before` ends with.
fn preamble_length(before: &[u8]) -> usize {
    let text = &before[before.iter().rposition(|&byte| is_binary(byte)).map_or(0, |last| last + 1)..];
    let mut start = text.len();
    loop {
        let rest = text[..start].trim_ascii_end();
        let line_start = memchr::memrchr(b'\n', rest).map_or(0, |newline| newline + 1);
        let line = &rest[line_start..];
        let is_on_earlier_line = text[rest.len()..start].contains(&b'\n');
        start = if is_on_earlier_line && is_comment(line) {
            line_start
        } else if let Some(opening) = rest.strip_suffix(b"*/").and_then(|rest| memmem::rfind(rest, b"/*")) {
            opening
        } else if is_on_earlier_line && let Some(slashes) = memmem::rfind(line, b"//") {
            // The module's first line directly follows another string.
            return text.len() - (line_start + slashes);
        } else {
            return text.len() - rest.len();
        };
    }
}

fn begins_item(token: &[u8]) -> bool {
    // Directives need no space between them, as in `.visible.entry`.
    let directive = token.strip_prefix(b".").and_then(|rest| rest.split(|&byte| byte == b'.').next());
    ITEM_DIRECTIVES.split(' ').any(|known| Some(known.as_bytes()) == directive)
}

fn is_binary(byte: u8) -> bool {
    byte.is_ascii_control() && !byte.is_ascii_whitespace()
}

fn is_comment(line: &[u8]) -> bool {
    line.trim_ascii_start().starts_with(b"//")
}

fn is_trivia(token: &[u8]) -> bool {
    matches!(token, [b'/', b'/' | b'*', ..]) || token[0].is_ascii_whitespace()
}

/// Splits `text` into comments, strings, words with their dots, and single bytes. Each comes with its end.
fn tokens(text: &[u8]) -> impl Iterator<Item = (&[u8], usize)> {
    let is_in_word = |byte: &u8| byte.is_ascii_alphanumeric() || b"_$%.".contains(byte);
    let mut end = 0;
    std::iter::from_fn(move || {
        let rest = &text[end..];
        let length = match rest {
            [] => return None,
            [b'/', b'/', ..] => memchr::memchr(b'\n', rest),
            [b'/', b'*', comment @ ..] => memmem::find(comment, b"*/").map(|length| length + 4),
            [b'"', string @ ..] => {
                memchr::memchr2(b'"', b'\n', string).map(|at| at + 1 + usize::from(string[at] == b'"'))
            }
            [first, ..] if is_in_word(first) => rest.iter().position(|byte| !is_in_word(byte)),
            _ => Some(1),
        };
        let token = &rest[..length.unwrap_or(rest.len())];
        end += token.len();
        Some((token, end))
    })
}
