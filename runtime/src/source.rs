//! Turns a file's bytes into text, and recognises files that are not PTX.

use std::borrow::Cow;
use std::ops::Range;
use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering};

use crate::diagnostic::{Code, Diagnostic};
use crate::stream::Parsed;
use crate::{MAX_SOURCE_BYTES, Span};

pub(crate) const BYTE_ORDER_MARK: char = '\u{FEFF}';
/// Stands for a byte that is not UTF-8. It is one byte long, so spans fit the text and the file alike.
pub(crate) const NOT_UTF8: char = '\u{1A}';

/// A module's text or a file's bytes, to be parsed. Any string or byte slice converts into it.
///
/// A module keeps its source. It takes a `String` or `Vec<u8>` over, and copies what is borrowed.
#[derive(Clone, Debug)]
pub struct Source<'a>(Cow<'a, [u8]>);

impl<'a, T: AsRef<[u8]> + ?Sized> From<&'a T> for Source<'a> {
    fn from(bytes: &'a T) -> Self {
        Self(bytes.as_ref().into())
    }
}

impl From<Vec<u8>> for Source<'_> {
    fn from(bytes: Vec<u8>) -> Self {
        Self(bytes.into())
    }
}

impl From<String> for Source<'_> {
    fn from(text: String) -> Self {
        text.into_bytes().into()
    }
}

/// Tells the source of one module from that of any other, which a span cannot. The default is that of no module.
///
/// Like a span, it is no part of a node's value: any two are equal, and [`is`](Self::is) compares them.
#[derive(Clone, Copy, Default)]
pub(crate) struct SourceId(u64);

impl SourceId {
    fn new() -> Self {
        static NEXT: AtomicU64 = AtomicU64::new(1);
        Self(NEXT.fetch_add(1, Ordering::Relaxed))
    }

    pub(crate) fn is(self, other: Self) -> bool {
        self.0 == other.0
    }

    pub(crate) fn is_some(self) -> bool {
        self.0 != 0
    }
}

impl PartialEq for SourceId {
    fn eq(&self, _: &Self) -> bool {
        true
    }
}

impl std::fmt::Debug for SourceId {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.write_str("..")
    }
}

/// What a module was parsed from.
#[derive(Clone, Default)]
pub(crate) struct SourceText {
    pub(crate) id: SourceId,
    /// What the lexer reads.
    pub(crate) text: Arc<String>,
    /// The file's own bytes, where they differ from the text. They are equally long.
    original: Option<Arc<Vec<u8>>>,
}

impl SourceText {
    /// Fails for a file that is no 8-bit text.
    pub(crate) fn read(Source(bytes): Source<'_>) -> Parsed<Self> {
        check_format(&bytes).map(|()| Self::new(bytes.into_owned()))
    }

    pub(crate) fn new(bytes: Vec<u8>) -> Self {
        // For ptxas a lone CR is no line end. But in a file without any LF it can be nothing else.
        let has_cr_lines = memchr::memchr(b'\n', &bytes).is_none() && bytes.contains(&b'\r');
        let bytes = match String::from_utf8(bytes) {
            Ok(text) if !has_cr_lines => return Self { id: SourceId::new(), text: text.into(), original: None },
            Ok(text) => text.into_bytes(),
            Err(error) => error.into_bytes(),
        };
        let mut text = String::with_capacity(bytes.len());
        for chunk in bytes.utf8_chunks() {
            text.push_str(chunk.valid());
            text.extend(chunk.invalid().iter().map(|_| NOT_UTF8));
        }
        if has_cr_lines {
            text = text.replace('\r', "\n");
        }
        Self { id: SourceId::new(), text: text.into(), original: Some(bytes.into()) }
    }

    /// How the first line ends.
    pub(crate) fn line_end(&self) -> &'static str {
        match self.text.find('\n').map(|at| &self.bytes()[..=at]) {
            Some([.., b'\r']) => "\r",
            Some([.., b'\r', b'\n']) => "\r\n",
            _ => "\n",
        }
    }

    pub(crate) fn bytes(&self) -> &[u8] {
        self.original.as_deref().map_or(self.text.as_bytes(), Vec::as_slice)
    }
}

/// The part of `text` after a byte-order mark and before a terminator.
pub(crate) fn content(text: &str) -> Range<usize> {
    let text = without_terminator(text);
    text.len() - text.strip_prefix(BYTE_ORDER_MARK).unwrap_or(text).len()..text.len()
}

/// Drops NVRTC's terminating NUL and DOS's Ctrl-Z, and any blank line that an editor put after them.
fn without_terminator(text: &str) -> &str {
    let content = text.trim_end_matches(['\0', '\u{1A}', '\r', '\n']);
    let blank = text[content.len()..].find(['\0', '\u{1A}']);
    blank.map_or(text, |length| &text[..content.len() + length])
}

pub(crate) fn check_size(length: usize) -> Parsed<()> {
    if length <= MAX_SOURCE_BYTES {
        return Ok(());
    }
    let message = format!("the text has {length} bytes; the limit is {MAX_SOURCE_BYTES}");
    Err(Diagnostic::new(Code::Limit, Span::default(), message).into())
}

fn not_ptx(message: &str, help: &str) -> Diagnostic {
    Diagnostic::new(Code::NotPtx, Span::default(), message).with_help(help)
}

/// Recognises a file that is no 8-bit text.
fn check_format(bytes: &[u8]) -> Parsed<()> {
    const DUMP: &str = "`cuobjdump -ptx FILE` extracts the PTX, if it holds any; `nvcc -ptx` compiles to PTX";
    check_size(bytes.len())?;
    Err(Box::new(match bytes {
        [0x7F, b'E', b'L', b'F', ..] => not_ptx("this is a cubin or another ELF binary, not PTX", DUMP),
        [0x50, 0xED, 0x55, 0xBA, ..] | [0xB1, 0x43, 0x62, 0x46, ..] => not_ptx("this is a fatbin, not PTX", DUMP),
        [0x1F, 0x8B, ..] | [0x28, 0xB5, 0x2F, 0xFD, ..] | [b'P', b'K', 3, 4, ..] => {
            not_ptx("this is a compressed file, not PTX", "unpack it first")
        }
        [0xFF, 0xFE, 0, 0, ..] | [0, 0, 0xFE, 0xFF, ..] => not_ptx("this file is UTF-32", "save it as ASCII or UTF-8"),
        [0xFF, 0xFE, ..] | [0xFE, 0xFF, ..] | [1..=255, 0, 1..=255, 0, ..] | [0, 1..=255, 0, 1..=255, ..] => {
            not_ptx("this file is UTF-16", "save it as ASCII or UTF-8, or convert it: `iconv -f UTF-16 -t UTF-8 FILE`")
        }
        _ => return Ok(()),
    }))
}

pub(crate) fn empty() -> Diagnostic {
    not_ptx("the file is empty, or holds only comments", "a PTX module starts with `.version` and `.target`")
}

/// What a text that failed to parse is instead, if that is plain to see.
pub(crate) fn other_language(text: &str) -> Option<Diagnostic> {
    let has_any = |marks: &[&str]| marks.iter().any(|mark| text.contains(mark));
    let has_header =
        text.lines().any(|line| line.trim_start_matches([' ', '\t', BYTE_ORDER_MARK]).starts_with(".version"));
    if has_any(&["Fatbin ptx code:"]) {
        Some(not_ptx("this is a listing by cuobjdump, not PTX", "`cuobjdump -xptx all FILE` writes the modules alone"))
    } else if has_header {
        None
    } else if has_any(&["__global__", "__device__", "#include"]) {
        Some(not_ptx("this is CUDA or C++ source, not PTX", "compile it first: `nvcc -ptx FILE`"))
    } else if has_any(&["target triple", "target datalayout"]) {
        Some(not_ptx("this is LLVM IR, not PTX", "compile it first: `llc -march=nvptx64 FILE`"))
    } else {
        None
    }
}

pub(crate) fn stray_character(text: &str, span: Span) -> Diagnostic {
    let character = text[span.start as usize..].chars().next().unwrap_or_default();
    let span = Span::new(span.start, span.start + character.len_utf8() as u32);
    let name = match character {
        '\0' => "NUL byte".into(),
        NOT_UTF8 => "byte that is not ASCII text".into(),
        BYTE_ORDER_MARK => "byte-order mark".into(),
        '\u{A0}' => "no-break space".into(),
        _ if character.is_ascii_graphic() => format!("`{character}`"),
        _ => format!("character U+{:04X}", u32::from(character)),
    };
    let fault = Diagnostic::new(Code::Syntax, span, format!("unexpected {name}"));
    if character.is_ascii_graphic() { fault } else { fault.with_help("outside comments, PTX is plain ASCII") }
}
