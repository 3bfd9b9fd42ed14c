//! Reads the text of one module, from a file, from memory or from a binary.

use std::io::{self, Read};
use std::path::{Path, PathBuf};
use std::{fmt, fs};

use super::{Error, ErrorKind};
use crate::binary::EmbeddedModule;
use crate::{MAX_SOURCE_BYTES, printable};

/// A module that has been found but not parsed. It can outlive its [`File`](super::File), and go to another thread.
#[derive(Clone)]
pub struct ModuleSource {
    pub(super) name: String,
    pub(super) location: Location,
}

/// Where the text of a module is.
#[derive(Clone)]
pub(super) enum Location {
    /// A regular file that is the module's text.
    File(PathBuf),
    /// Text that the caller gave, or that came through a pipe and cannot be read again.
    Memory(Vec<u8>),
    Embedded(EmbeddedModule),
}

impl ModuleSource {
    pub(super) fn in_binary(file: &str, module: &EmbeddedModule) -> Self {
        let member = module.member().map(|member| format!("{member},")).unwrap_or_default();
        let name = format!("{file}#{}({member}{})", module.number(), module.arch());
        Self { name, location: Location::Embedded(module.clone()) }
    }

    /// What messages call the module: `k.ptx`, `libfoo.so#3(sm_80)`, or in an archive `libfoo.a#3(k.o,sm_80)`.
    pub fn name(&self) -> &str {
        &self.name
    }

    /// The module's number, target and size in its binary. `None` for a PTX text.
    pub fn embedded(&self) -> Option<&EmbeddedModule> {
        if let Location::Embedded(module) = &self.location { Some(module) } else { None }
    }

    /// The module's text, for [`parse`](crate::parse) or [`parse_lazy`](crate::parse_lazy).
    ///
    /// # Errors
    /// If the module is damaged or too large, or the file can no longer be read.
    pub fn read(&self) -> Result<Vec<u8>, Error> {
        match &self.location {
            Location::File(path) => read_file(path),
            Location::Memory(text) => Ok(text.clone()),
            Location::Embedded(module) => {
                module.read().map_err(|error| Error::binary(&format!("cannot read {}", self.name), &error))
            }
        }
    }

    /// As [`read`](Self::read), but text that is already in memory is not copied.
    ///
    /// # Errors
    /// As for `read`.
    pub fn into_text(self) -> Result<Vec<u8>, Error> {
        if let Location::Memory(text) = self.location { Ok(text) } else { self.read() }
    }
}

impl fmt::Debug for ModuleSource {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("ModuleSource").field("name", &self.name).finish_non_exhaustive()
    }
}

/// Reads a whole file, unless it is too large to be parsed.
///
/// # Errors
/// If the file cannot be read, or has more than [`MAX_SOURCE_BYTES`].
pub fn read_file(path: impl AsRef<Path>) -> Result<Vec<u8>, Error> {
    let name = name_of(path.as_ref());
    let failed = |error| Error::io(&name, &error);
    let file = fs::File::open(path).map_err(failed)?;
    let length = file.metadata().map_err(failed)?.len();
    read_limited(&name, file, length)
}

/// Reads a stream such as standard input to its end, unless it is too large to be parsed. Messages call it `name`.
///
/// # Errors
/// If reading fails, or the stream has more than [`MAX_SOURCE_BYTES`].
pub fn read_stream(name: &str, stream: impl Read) -> Result<Vec<u8>, Error> {
    read_limited(&printable(name), stream, 0)
}

fn read_limited(name: &str, stream: impl Read, expected_length: u64) -> Result<Vec<u8>, Error> {
    const LIMIT: u64 = MAX_SOURCE_BYTES as u64;
    if expected_length <= LIMIT {
        let mut bytes = Vec::new();
        let reserved = bytes.try_reserve_exact(expected_length as usize + 1).map_err(io::Error::from);
        reserved.and_then(|()| stream.take(LIMIT + 1).read_to_end(&mut bytes)).map_err(|it| Error::io(name, &it))?;
        if bytes.len() <= MAX_SOURCE_BYTES {
            return Ok(bytes);
        }
    }
    Err(Error::new(ErrorKind::TooLarge, format!("cannot read {name}: it is larger than the limit of {LIMIT} bytes")))
}

/// What messages call the file at `path`.
pub(super) fn name_of(path: &Path) -> String {
    printable(&path.to_string_lossy())
}
