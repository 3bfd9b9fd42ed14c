//! Turns a file's bytes into the UTF-8 text that the lexer reads.
//!
//! Callers pass a [`Source`]. A module keeps it as a [`SourceText`], which spans refer to and the preserving printer
//! copies from.

use std::borrow::Cow;
use std::ops::Range;
use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering};

use crate::limits::MAX_SOURCE_BYTES;

pub(crate) const BYTE_ORDER_MARK: char = '\u{FEFF}';
/// Replaces a byte that is not UTF-8. The replacement is one byte long, so a span fits both the text and the file.
pub(crate) const NOT_UTF8: char = '\u{1A}';

/// A module's text or a file's bytes, to be parsed. Any string or byte slice converts into it.
///
/// A module keeps its source: it takes ownership of a `String` or `Vec<u8>`, and copies borrowed text.
#[derive(Clone, Debug)]
pub struct Source<'a> {
    pub(crate) bytes: Cow<'a, [u8]>,
    pub(crate) spec: SpecId,
}

impl Source<'_> {
    /// Converts a text with a UTF-16 byte-order mark to UTF-8. The mark stays, for the checker to report.
    pub(crate) fn decoded(self) -> Self {
        #[cfg(feature = "utf16")]
        if let Some((encoding, _)) = encoding_rs::Encoding::for_bom(&self.bytes)
            && encoding != encoding_rs::UTF_8
        {
            let text = encoding.decode_without_bom_handling(&self.bytes).0.into_owned();
            return Self { bytes: text.into_bytes().into(), ..self };
        }
        self
    }
}

impl<'a, T: AsRef<[u8]> + ?Sized> From<&'a T> for Source<'a> {
    fn from(bytes: &'a T) -> Self {
        Self { bytes: bytes.as_ref().into(), spec: SpecId::default() }
    }
}

impl From<Vec<u8>> for Source<'_> {
    fn from(bytes: Vec<u8>) -> Self {
        Self { bytes: bytes.into(), spec: SpecId::default() }
    }
}

impl From<String> for Source<'_> {
    fn from(text: String) -> Self {
        text.into_bytes().into()
    }
}

/// Identifies the text that a function or block was parsed from, since a span does not say which text it is in. The
/// default means no source.
///
/// Like a span, the id is not part of a node's value: `==` is always true, and [`is`](Self::is) really compares.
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

/// Identifies the spec, loaded at run time, whose forms a text may use. The default means no spec.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct SpecId(Option<usize>);

impl SpecId {
    /// `source`, to be parsed with the forms of this spec.
    pub fn source<'a>(self, source: impl Into<Source<'a>>) -> Source<'a> {
        Source { spec: self, ..source.into() }
    }

    pub(crate) fn new(index: usize) -> Self {
        Self(Some(index))
    }

    pub(crate) fn index(self) -> Option<usize> {
        self.0
    }
}

/// The text that a module was parsed from. Cloning shares the text.
#[derive(Clone, Default)]
pub struct SourceText {
    pub(crate) id: SourceId,
    /// The spec whose forms the text may use.
    pub spec: SpecId,
    /// The text as valid UTF-8, which the lexer reads.
    pub text: Arc<String>,
    /// The file's own bytes, if they differ from `text`. Both have the same length.
    original: Option<Arc<Vec<u8>>>,
}

impl SourceText {
    #[doc(hidden)]
    pub fn new(bytes: Vec<u8>, spec: SpecId) -> Self {
        // ptxas does not take a lone CR for a line end. In a file without any LF, though, CR must be the line end.
        let has_cr_lines = memchr::memchr(b'\n', &bytes).is_none() && bytes.contains(&b'\r');
        let bytes = match String::from_utf8(bytes) {
            Ok(text) if !has_cr_lines => return Self { id: SourceId::new(), spec, text: text.into(), original: None },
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
        Self { id: SourceId::new(), spec, text: text.into(), original: Some(bytes.into()) }
    }

    /// Decodes a file in any language, such as C++. `None` if the file is larger than [`MAX_SOURCE_BYTES`].
    pub fn decode(source: Source<'_>) -> Option<Self> {
        let source = source.decoded();
        (source.bytes.len() <= MAX_SOURCE_BYTES).then(|| Self::new(source.bytes.into_owned(), source.spec))
    }

    /// The source of a module that was built or deserialized, and so has no text.
    pub(crate) fn empty(spec: SpecId) -> Self {
        Self { spec, ..Self::default() }
    }

    /// The text without a trailing NUL or Ctrl-Z. This is what the parser reads.
    pub(crate) fn content(&self) -> &str {
        without_terminator(&self.text)
    }

    /// Where the parser starts: after a byte-order mark.
    pub(crate) fn start(&self) -> u32 {
        if self.text.starts_with(BYTE_ORDER_MARK) { BYTE_ORDER_MARK.len_utf8() as u32 } else { 0 }
    }

    /// The line end of the file's first line, which the printers use for new lines.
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

/// The range of `text` after a byte-order mark and before a trailing NUL or Ctrl-Z.
pub(crate) fn content(text: &str) -> Range<usize> {
    let text = without_terminator(text);
    let start = if text.starts_with(BYTE_ORDER_MARK) { BYTE_ORDER_MARK.len_utf8() } else { 0 };
    start..text.len()
}

/// Drops NVRTC's terminating NUL and DOS's Ctrl-Z, and any blank line that an editor put after them.
fn without_terminator(text: &str) -> &str {
    let content = text.trim_end_matches(['\0', '\u{1A}', '\r', '\n']);
    match text[content.len()..].find(['\0', '\u{1A}']) {
        Some(terminator) => &text[..content.len() + terminator],
        None => text,
    }
}
