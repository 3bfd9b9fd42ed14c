//! The error of [`load`](super).

use std::{fmt, io};

use crate::binary;

/// Why a file or one of its modules cannot be loaded. The message names the file, and is safe to print.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Error {
    kind: ErrorKind,
    message: String,
}

/// The kind of an [`Error`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum ErrorKind {
    /// Opening or reading the file failed.
    Io(io::ErrorKind),
    /// The file or the module is above the size limit.
    TooLarge,
    /// A part of the binary is damaged, obfuscated, or in a format that is not supported.
    Unreadable,
    /// The binary holds no PTX. The message says what it holds instead.
    NoPtx,
    /// The file has modules, and the selection chooses none of them.
    NothingSelected,
    /// The selection chooses some modules, but also asks for a number that the file does not have.
    NoSuchModule,
}

impl Error {
    pub(super) fn new(kind: ErrorKind, message: String) -> Self {
        Self { kind, message }
    }

    pub(super) fn io(name: &str, error: &io::Error) -> Self {
        Self::new(ErrorKind::Io(error.kind()), format!("cannot read {name}: {error}"))
    }

    /// `subject` begins the message.
    pub(super) fn binary(subject: &str, error: &binary::Error) -> Self {
        let kind = match error.kind() {
            binary::ErrorKind::Io(kind) => ErrorKind::Io(kind),
            binary::ErrorKind::TooLarge => ErrorKind::TooLarge,
            _ => ErrorKind::Unreadable,
        };
        Self::new(kind, format!("{subject}: {error}"))
    }

    /// What went wrong.
    pub fn kind(&self) -> ErrorKind {
        self.kind
    }
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.message)
    }
}

impl std::error::Error for Error {}
