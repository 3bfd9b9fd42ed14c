//! Finds out what kind of thing an output path is, which decides how it is written: replaced whole, or appended to.

use std::fs::{self, File, OpenOptions};
use std::io::{self, Write};
use std::path::{Path, PathBuf};

use super::identity::FileIdentity;
use super::replace;
use crate::render::report::{Report, Status};
use crate::render::style::{Palette, printable_path};

/// The longest chain of symbolic links that is followed, as on Linux.
const MAX_LINKS: usize = 40;

pub enum Destination {
    /// A regular file, which need not exist, and is replaced whole. The path is not a symbolic link.
    File(PathBuf),
    /// A device, a pipe, or another process's descriptor. It is opened when there is something to add.
    Stream(PathBuf),
    /// A duplicate of one of this process's descriptors. It shares its position with whoever writes before and after
    /// us.
    #[cfg_attr(not(unix), allow(dead_code))]
    Descriptor(File),
}

impl Destination {
    /// Classifies `path`. Links are followed one by one, since the last may dangle, and `/dev/stdout` must not lead on
    /// to the file behind it.
    pub fn resolve(path: &Path) -> io::Result<Self> {
        let mut path = std::path::absolute(path)?;
        for _ in 0..=MAX_LINKS {
            #[cfg(unix)]
            if let Some(descriptor) = Self::descriptor(&path)? {
                return Ok(descriptor);
            }
            match fs::symlink_metadata(&path) {
                Ok(metadata) if metadata.is_symlink() => path = path.with_file_name(fs::read_link(&path)?),
                Ok(metadata) if metadata.is_file() => return Ok(Self::File(path)),
                Ok(_) => return Ok(Self::Stream(path)),
                Err(error) if error.kind() == io::ErrorKind::NotFound => return Ok(Self::File(path)),
                Err(error) => return Err(error),
            }
        }
        Err(io::Error::other("its symbolic links form a loop"))
    }

    /// `None` unless `path` is in a folder of descriptors, such as `/dev/fd` or `/proc/1234/fd`.
    #[cfg(unix)]
    fn descriptor(path: &Path) -> io::Result<Option<Self>> {
        let name = path.file_name().unwrap_or_default().to_string_lossy();
        let Ok(number) = name.parse::<std::os::fd::RawFd>() else { return Ok(None) };
        let folder = fs::canonicalize(path.parent().unwrap_or(path))?;
        let is_in_proc = folder.starts_with("/proc") && folder.ends_with("fd");
        if !is_in_proc && folder != Path::new("/dev/fd") {
            return Ok(None);
        }
        if is_in_proc && !folder.starts_with(fs::canonicalize("/proc/self")?) {
            return Ok(Some(Self::Stream(path.into())));
        }
        match filedescriptor::FileDescriptor::dup(&number).and_then(|copy| copy.as_file()) {
            Ok(file) => Ok(Some(Self::Descriptor(file))),
            Err(_) => Err(io::Error::other(format!("descriptor {number} is not open"))),
        }
    }

    pub fn is_regular_file(&self) -> bool {
        matches!(self, Self::File(_))
    }

    pub(super) fn identity(&self) -> Option<FileIdentity> {
        match self {
            Self::File(path) | Self::Stream(path) => FileIdentity::of_path(path),
            Self::Descriptor(file) => FileIdentity::of_file(file),
        }
    }

    pub fn write(self, content: &[u8]) -> io::Result<()> {
        match self {
            Self::File(path) => replace::replace_file(&path, content),
            Self::Stream(path) => OpenOptions::new().append(path.is_file()).write(true).open(path)?.write_all(content),
            Self::Descriptor(mut file) => file.write_all(content),
        }
    }
}

pub fn write_error(path: &Path, error: &io::Error, palette: Palette) -> Report {
    Report::error(Status::Trouble, palette, format_args!("cannot write {}: {error}", printable_path(path)))
}
