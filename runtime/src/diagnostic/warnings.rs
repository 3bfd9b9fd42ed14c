//! Severities, the set of warnings that a check gives, and the `ptxtool: allow(..)` comments that silence them.

use std::fmt;
use std::ops::Range;

use memchr::{memchr, memmem, memrchr};

use super::Code;

/// How many bytes around a statement are searched for an `allow` comment. A line can be megabytes long.
const REACH: usize = 2000;

/// Whether a diagnostic is an error or a warning.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Severity {
    /// The text cannot be assembled.
    Error,
    /// The text can be assembled, but is likely to be wrong.
    Warning,
}

impl Severity {
    /// `error` or `warning`.
    pub const fn as_str(self) -> &'static str {
        match self {
            Self::Error => "error",
            Self::Warning => "warning",
        }
    }
}

impl fmt::Display for Severity {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.as_str())
    }
}

/// A set of warnings, each named by its [`Code`]. The default is [`NONE`](Self::NONE).
#[derive(Clone, Copy, Default, PartialEq, Eq, Hash)]
pub struct Warnings(u64);

const _: () = assert!(Code::ALL.len() <= u64::BITS as usize);

impl Warnings {
    /// No warning.
    pub const NONE: Self = Self(0);

    /// The warnings that mean wrong code. `ptxtool check` gives these by default.
    pub const WRONG_CODE: Self = Self::NONE
        .with(Code::ResourceLimit)
        .with(Code::SingleLiteralInExpression)
        .with(Code::OutputRead)
        .with(Code::GuardedOutput)
        .with(Code::InputWritten)
        .with(Code::MissingVolatile)
        .with(Code::CommentHidesCode)
        .with(Code::NvccRefuses);

    /// The lints whose findings are bugs on every GPU. `ptxtool lint` gives these by default.
    pub const LINTS: Self = Self::NONE
        .with(Code::SharedRace)
        .with(Code::DivergentBarrier)
        .with(Code::MemberMask)
        .with(Code::ReadBeforeGridWait)
        .with(Code::MissingWait)
        .with(Code::WgmmaFence)
        .with(Code::ProxyFence)
        .with(Code::AddressSpace)
        .with(Code::Misaligned)
        .with(Code::OutOfBounds)
        .with(Code::MbarrierLifetime)
        .with(Code::TensorMemoryLifetime)
        .with(Code::UninitializedRegister)
        .with(Code::NoncoherentLoad);

    /// Every warning: also those about portability and hygiene.
    pub const ALL: Self = Self(Self::WRONG_CODE.0 | Self::LINTS.0)
        .with(Code::WarpRace)
        .with(Code::ModeDependent)
        .with(Code::Ignored)
        .with(Code::EarlyClobber)
        .with(Code::MissingMemoryClobber)
        .with(Code::UnscopedName)
        .with(Code::ArchGuard)
        .with(Code::SinglePercent);

    /// This set with `code` added.
    #[must_use]
    pub const fn with(self, code: Code) -> Self {
        Self(self.0 | 1 << code as u32)
    }

    /// This set with `code` removed.
    #[must_use]
    pub const fn without(self, code: Code) -> Self {
        Self(self.0 & !(1 << code as u32))
    }

    /// Whether `code` is in the set.
    pub const fn contains(self, code: Code) -> bool {
        self.0 & 1 << code as u32 != 0
    }

    /// The members of the set, in the order of [`Code::ALL`].
    pub fn iter(self) -> impl Iterator<Item = Code> {
        Code::ALL.iter().copied().filter(move |code| self.contains(*code))
    }

    /// The names that `--warn` and `--allow` take, each with its set: `all`, `wrong-code`, and the code of each
    /// warning.
    pub fn named() -> impl Iterator<Item = (&'static str, Self)> {
        let singles = Self::ALL.iter().map(|code| (code.as_str(), Self::NONE.with(code)));
        [("all", Self::ALL), ("wrong-code", Self::WRONG_CODE)].into_iter().chain(singles)
    }

    /// The set that has this name among the [`named`](Self::named) ones.
    pub fn from_name(name: &str) -> Option<Self> {
        Self::named().find(|(known, _)| *known == name).map(|(_, set)| set)
    }

    /// This set with the sets of `warn`, and then without those of `allow`.
    #[must_use]
    pub fn adjusted(self, warn: &[Self], allow: &[Self]) -> Self {
        let union = |sets: &[Self]| sets.iter().fold(0, |bits, set| bits | set.0);
        Self((self.0 | union(warn)) & !union(allow))
    }

    /// This set without the warnings that a comment `ptxtool: allow-file(a, b)` names, anywhere in `text`.
    #[must_use]
    #[doc(hidden)]
    pub fn in_file(self, text: &str) -> Self {
        self.without_named(text.as_bytes(), b"allow-file(")
    }

    /// This set without the warnings that a comment `ptxtool: allow(a, b)` names, on a line of the statement or in the
    /// comment lines just above it. `text` is PTX, C++, Python or Rust.
    #[must_use]
    #[doc(hidden)]
    pub fn at(self, text: &str, statement: Range<usize>) -> Self {
        let text = text.as_bytes();
        if statement.is_empty() || statement.end > text.len() {
            return self;
        }
        let earliest = statement.start.saturating_sub(REACH);
        let line_start = |end: usize| memrchr(b'\n', &text[earliest..end]).map_or(earliest, |at| earliest + at + 1);
        let mut start = line_start(statement.start);
        while start > earliest && is_comment_line(&text[line_start(start - 1)..start]) {
            start = line_start(start - 1);
        }
        let after = &text[statement.end..text.len().min(statement.end + REACH)];
        let end = statement.end + memchr(b'\n', after).unwrap_or(after.len());
        self.without_named(&text[start..end], b"allow(")
    }

    fn without_named(mut self, text: &[u8], opener: &[u8]) -> Self {
        const MARKER: &[u8] = b"ptxtool:";
        for at in memmem::find_iter(text, MARKER) {
            let Some(rest) = text[at + MARKER.len()..].trim_ascii_start().strip_prefix(opener) else { continue };
            let length = rest.iter().take_while(|byte| byte.is_ascii_lowercase() || b"-, \t".contains(byte)).count();
            for name in rest[..length].split(|byte| *byte == b',').map(<[u8]>::trim_ascii) {
                match Code::ALL.iter().find(|code| code.as_str().as_bytes() == name) {
                    Some(code) => self = self.without(*code),
                    None if name == b"all" => return Self::NONE,
                    None => {}
                }
            }
        }
        self
    }
}

fn is_comment_line(line: &[u8]) -> bool {
    let line = line.strip_prefix("\u{FEFF}".as_bytes()).unwrap_or(line).trim_ascii();
    let is_inside_block = line == b"*" || line.starts_with(b"* ") || line == b"*/";
    // A line of a C++ macro ends in `\`.
    let is_block = line.starts_with(b"/*") && {
        let rest = memmem::find(line, b"*/").map_or(&[][..], |at| line[at + 2..].trim_ascii());
        rest.is_empty() || rest == b"\\"
    };
    // A directive of C++ begins with `#` too, so only Python's comments that are meant for this tool count.
    let is_python = line.strip_prefix(b"#").is_some_and(|rest| rest.trim_ascii_start().starts_with(b"ptxtool:"));
    line.starts_with(b"//") || is_python || is_block || is_inside_block
}

impl fmt::Debug for Warnings {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_set().entries(self.iter()).finish()
    }
}
