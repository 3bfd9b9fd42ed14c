//! Finds the modules in the output of `cuobjdump -ptx`.
//!
//! ```text
//! member libfoo.a:foo.o:
//!
//! Fatbin ptx code:
//! ================
//! arch = sm_80
//! compressed
//!
//! .version 8.8
//! ```

use std::io::{self, BufRead, BufReader, Read};

use super::contents::{Arch, CodeKind, Contents};
use super::entry::Kind;
use super::payload::Payload;
use super::storage::Storage;

const BYTE_ORDER_MARK: &[u8] = "\u{FEFF}".as_bytes();
/// No heading is longer, so the rest of a line is skipped.
const LONGEST_LINE: u64 = 8192;

enum Heading<'a> {
    Member(&'a [u8]),
    Entry(Kind),
}

/// The entry whose lines are being read.
struct Entry {
    kind: Kind,
    arch: Arch,
    /// Where its text begins, once the properties have ended.
    text_start: Option<u64>,
}

/// Whether a file that begins with `prefix` is a listing.
pub(super) fn is_start(prefix: &[u8]) -> bool {
    let mut lines = prefix.split(|&byte| byte == b'\n').map(trimmed);
    lines.find(|line| !line.is_empty() && !is_message(line)).and_then(heading).is_some()
}

pub(super) fn list(storage: &Storage, contents: &mut Contents) -> io::Result<()> {
    let mut reader = BufReader::with_capacity(1 << 16, storage.window(0..storage.len()));
    let mut line = Vec::new();
    let mut at = 0;
    let mut entry: Option<Entry> = None;
    // Where the text ends without its last 0, 1 and 2 empty lines. cuobjdump adds one after it and one before a heading.
    let mut ends = [0; 3];
    loop {
        line.clear();
        let mut length = reader.by_ref().take(LONGEST_LINE).read_until(b'\n', &mut line)?;
        if length == 0 {
            finish(entry, ends[1], contents);
            return Ok(());
        }
        if !line.ends_with(b"\n") {
            length += reader.skip_until(b'\n')?;
        }
        let words = trimmed(&line);
        match heading(words) {
            Some(Heading::Member(name)) => {
                finish(entry.take(), ends[2], contents);
                contents.enter_member(name);
            }
            Some(Heading::Entry(kind)) => {
                finish(entry.replace(Entry { kind, arch: Arch::default(), text_start: None }), ends[2], contents);
            }
            None if is_message(&line) => finish(entry.take(), ends[1], contents),
            None => {
                if let Some(entry) = &mut entry {
                    entry.read_property(&line, at);
                }
            }
        }
        at += length as u64;
        ends = if words.is_empty() { [at, ends[0], ends[1]] } else { [at; 3] };
    }
}

impl Entry {
    fn read_property(&mut self, line: &[u8], at: u64) {
        if self.text_start.is_some() {
            return;
        }
        let words = trimmed(line);
        if let Some(name) = words.strip_prefix(b"arch = ") {
            self.arch = parse_arch(name).unwrap_or_default();
        } else if !words.first().is_some_and(|first| first.is_ascii_alphabetic() || *first == b'=') {
            // Within a concatenated entry, the indentation reaches the first line of the text.
            self.text_start = Some(at + u64::from(line.starts_with(b"\t")));
        }
    }
}

fn finish(entry: Option<Entry>, end: u64, contents: &mut Contents) {
    let Some(Entry { kind, arch, text_start }) = entry else { return };
    match kind {
        Kind::Ptx => contents.add_module(arch, Payload::plain(text_start.unwrap_or(end).min(end)..end)),
        Kind::Other(kind) => contents.add_other(kind, arch),
        Kind::Group | Kind::Index => {}
    }
}

fn heading(words: &[u8]) -> Option<Heading<'_>> {
    if let Some(paths) = words.strip_prefix(b"member ") {
        let paths = paths.strip_suffix(b":")?;
        return Some(Heading::Member(&paths[memchr::memrchr(b':', paths)? + 1..]));
    }
    let name = words.strip_prefix(b"Fatbin ")?.strip_suffix(b" code:")?;
    Some(Heading::Entry(match name.to_ascii_lowercase().as_slice() {
        b"ptx" | b"relocatable ptx" => Kind::Ptx,
        b"concatenated entry" => Kind::Group,
        b"index" => Kind::Index,
        b"elf" => Kind::Other(CodeKind::Machine),
        b"nvvm" => Kind::Other(CodeKind::LtoIr),
        b"tileir" | b"tile ir" => Kind::Other(CodeKind::TileIr),
        _ => Kind::Other(CodeKind::Unknown),
    }))
}

/// Whether it is one of cuobjdump's own remarks, which `2>&1` mixes in.
fn is_message(line: &[u8]) -> bool {
    line.starts_with(b"cuobjdump info") || line.starts_with(b"cuobjdump warning")
}

fn parse_arch(name: &[u8]) -> Option<Arch> {
    let (_, rest) = str::from_utf8(name).ok()?.split_once('_')?;
    let suffix = ["a", "f"].into_iter().find(|suffix| rest.ends_with(suffix)).unwrap_or("");
    Some(Arch { number: rest.strip_suffix(suffix)?.parse().ok()?, suffix })
}

fn trimmed(line: &[u8]) -> &[u8] {
    line.strip_prefix(BYTE_ORDER_MARK).unwrap_or(line).trim_ascii()
}
