//! The error of opening a binary, or of reading one of its modules.

use std::{fmt, io};

/// Why a file, or a part of it, cannot be read. Its message names the cause and the place, and is safe to print.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Error {
    kind: ErrorKind,
    message: String,
}

/// The kind of an [`Error`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum ErrorKind {
    /// Opening or reading failed.
    Io(io::ErrorKind),
    /// The file has no [`Format`](super::Format). It may be plain PTX.
    UnknownFormat,
    /// The file is cut short, or a header does not fit the data.
    Damaged,
    /// The module was scrambled with a key when it was built.
    Obfuscated,
    /// The module declares more than [`MAX_MODULE_BYTES`](super::MAX_MODULE_BYTES).
    TooLarge,
    /// A thin archive, or an unknown compression.
    Unsupported,
}

impl Error {
    pub(super) fn new(kind: ErrorKind, message: impl Into<String>) -> Self {
        Self { kind, message: message.into() }
    }

    pub(super) fn damaged(message: impl Into<String>) -> Self {
        Self::new(ErrorKind::Damaged, message)
    }

    /// What went wrong.
    pub fn kind(&self) -> ErrorKind {
        self.kind
    }
}

impl From<io::Error> for Error {
    fn from(error: io::Error) -> Self {
        Self::new(ErrorKind::Io(error.kind()), error.to_string())
    }
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.message)
    }
}

impl std::error::Error for Error {}
