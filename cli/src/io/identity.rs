//! Tells whether two paths or streams are the same file, so that `output` can refuse to overwrite an input.

use std::fs::{self, File};
use std::io;
use std::path::{Path, PathBuf};

use same_file::Handle;

/// A value that is equal for every name of a regular file. Other things have no identity: a terminal, for example, can
/// be both input and output without harm.
#[derive(PartialEq)]
pub enum FileIdentity {
    Open(Handle),
    /// The real path of a file that we may not read, and yet could replace.
    Unreadable(PathBuf),
}

impl FileIdentity {
    pub fn of_path(path: &Path) -> Option<Self> {
        // The kind of file is checked before it is opened, since opening a pipe waits for its other end.
        if !path.is_file() {
            return None;
        }
        match Handle::from_path(path) {
            Ok(handle) => Some(Self::Open(handle)),
            Err(_) => fs::canonicalize(path).ok().map(Self::Unreadable),
        }
    }

    pub fn of_file(file: &File) -> Option<Self> {
        Self::of_stream(file.try_clone().and_then(Handle::from_file))
    }

    pub fn of_stdin() -> Option<Self> {
        Self::of_stream(Handle::stdin())
    }

    pub fn of_stdout() -> Option<Self> {
        Self::of_stream(Handle::stdout())
    }

    fn of_stream(handle: io::Result<Handle>) -> Option<Self> {
        let handle = handle.ok()?;
        let metadata = handle.as_file().metadata().ok()?;
        if metadata.is_file() { Some(Self::Open(handle)) } else { None }
    }
}
