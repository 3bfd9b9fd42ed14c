//! Finds the modules in the output of `cuobjdump -ptx`.
//!
//! ```text
//! $ cuobjdump -ptx libfoo.a
//!
//! member libfoo.a:foo.o:
//!
//! Fatbin ptx code:
//! ================
//! arch = sm_80
//! compressed
//!
//! .version 8.8
//! ```

use std::io::{self, BufRead, BufReader, Cursor, Read};

use encoding_rs::{Encoding, UTF_8};

use super::contents::{CodeKind, Contents, OtherEntry, Target};
use super::entry::Kind;
use super::payload::Payload;
use super::storage::Storage;

const BYTE_ORDER_MARK: &[u8] = "\u{FEFF}".as_bytes();
/// No heading is longer than this, so the rest of a longer line is skipped.
const LONGEST_LINE: u64 = 8192;

enum Heading<'a> {
    Member(&'a [u8]),
    Entry(Kind),
}

/// The entry whose lines are being read.
struct Entry {
    /// The offset of the entry's heading.
    offset: u64,
    kind: Kind,
    arch: Target,
    /// The offset of the entry's text, once its lines of properties have ended.
    text_start: Option<u64>,
}

/// The entries of the current fatbin. A listing does not show where one ends, so a new one is assumed to begin wherever
/// the targets stop ascending or an entry repeats.
#[derive(Default)]
struct Fatbin(Vec<(Kind, Target)>);

/// Whether a file that begins with `prefix` is a listing.
///
/// Before the first heading there may be cuobjdump's remarks, or a terminal's lines with the command that was typed.
pub(super) fn is_start(prefix: &[u8]) -> bool {
    let (text, ..) = UTF_8.decode(prefix);
    let lines: Vec<_> = text.lines().map(str::trim).filter(|line| !line.is_empty()).collect();
    let Some(first_heading) = lines.iter().position(|line| heading(line.as_bytes()).is_some()) else { return false };
    let before = &lines[..first_heading];
    let is_ptx = |line: &&str| ["//", "/*", ".version"].iter().any(|start| line.starts_with(start));
    before.is_empty() || before.iter().any(|line| prompt_of(line.as_bytes()).is_some()) && !before.iter().any(is_ptx)
}

/// The listing as UTF-8. PowerShell's `>` saves UTF-16, which is converted in memory.
pub(super) fn decoded(storage: Storage) -> io::Result<Storage> {
    let whole = 0..storage.len();
    match Encoding::for_bom(&storage.read(&whole, BYTE_ORDER_MARK.len())?) {
        Some((encoding, _)) if encoding != UTF_8 => {
            let text = encoding.decode(&storage.read(&whole, usize::MAX)?).0.into_owned();
            Storage::of_reader(Cursor::new(text))
        }
        _ => Ok(storage),
    }
}

pub(super) fn list(storage: &Storage, contents: &mut Contents) -> io::Result<()> {
    let mut reader = BufReader::with_capacity(1 << 16, storage.window(0..storage.len()));
    let mut line = Vec::new();
    let mut at = 0;
    let mut entry: Option<Entry> = None;
    let mut fatbin = Fatbin::default();
    let mut prompt: Option<Vec<u8>> = None;
    // Where the text ends without its last 0, 1 and 2 empty lines. cuobjdump adds one after it and one before a
    // heading.
    let mut ends = [0; 3];
    loop {
        line.clear();
        let mut length = reader.by_ref().take(LONGEST_LINE).read_until(b'\n', &mut line)?;
        if length == 0 {
            fatbin.add(entry, ends[1], contents);
            return Ok(());
        }
        if !line.ends_with(b"\n") {
            length += reader.skip_until(b'\n')?;
        }
        let words = trimmed(&line);
        match heading(words) {
            Some(Heading::Member(name)) => {
                fatbin.add(entry.take(), ends[2], contents);
                fatbin = Fatbin::default();
                contents.enter_member(name);
            }
            Some(Heading::Entry(kind)) => {
                let next = Entry { offset: at, kind, arch: Target::default(), text_start: None };
                fatbin.add(entry.replace(next), ends[2], contents);
            }
            None if is_message(&line) => fatbin.add(entry.take(), ends[1], contents),
            None if prompt.as_deref().is_some_and(|prompt| is_at_prompt(words, prompt)) => {
                fatbin.add(entry.take(), ends[1], contents);
                fatbin = Fatbin::default();
                contents.leave_member();
            }
            None if entry.is_none() && prompt.is_none() => prompt = prompt_of(words).map(Vec::from),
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
            self.arch = Target::parse(name).unwrap_or_default();
        } else if !words.first().is_some_and(|first| first.is_ascii_alphabetic() || *first == b'=') {
            // Within a concatenated entry, the indentation reaches the first line of the text.
            self.text_start = Some(at + u64::from(line.starts_with(b"\t")));
        }
    }
}

impl Fatbin {
    /// Adds an entry whose text ends at `end`.
    fn add(&mut self, entry: Option<Entry>, end: u64, contents: &mut Contents) {
        let Some(Entry { offset, kind: kind @ (Kind::Ptx | Kind::Other(_)), arch, text_start }) = entry else { return };
        if self.0.last().is_none_or(|(_, last)| arch.number < last.number) || self.0.contains(&(kind, arch)) {
            self.0.clear();
            contents.start_container(offset);
        }
        // Only an entry of the highest target so far can be repeated.
        self.0.retain(|(_, earlier)| earlier.number == arch.number);
        self.0.push((kind, arch));
        match kind {
            Kind::Other(kind) => contents.add_other(OtherEntry { kind, arch, payload: None, is_debug: false }),
            _ => contents.add_module(arch, Payload::plain(text_start.unwrap_or(end).min(end)..end)),
        }
    }
}

/// The shell's prompt, if `line` runs cuobjdump: its text up to the first `$`, `>`, `#` or `%` before the command.
fn prompt_of(line: &[u8]) -> Option<&[u8]> {
    let before = &line[..memchr::memmem::find(&line.to_ascii_lowercase(), b"cuobjdump")?];
    Some(before.iter().position(|byte| b"$>#%".contains(byte)).map_or(before, |last| &before[..=last]).trim_ascii())
}

/// Whether `line` is the shell's prompt, alone or with another run of cuobjdump.
fn is_at_prompt(line: &[u8], prompt: &[u8]) -> bool {
    !prompt.is_empty() && line.starts_with(prompt) && (line == prompt || prompt_of(line).is_some())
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

/// Whether `line` is one of cuobjdump's own remarks, which `2>&1` mixes in.
fn is_message(line: &[u8]) -> bool {
    line.starts_with(b"cuobjdump info") || line.starts_with(b"cuobjdump warning")
}

fn trimmed(line: &[u8]) -> &[u8] {
    line.strip_prefix(BYTE_ORDER_MARK).unwrap_or(line).trim_ascii()
}
