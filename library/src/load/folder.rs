//! Lists the files that a folder stands for, as PTX or as spec text.

use std::io;
use std::path::{Path, PathBuf};

use walkdir::{DirEntry, WalkDir};

use crate::spec::MAX_BLOCKS;

/// The regular files named `*.ptx` at any depth of a folder, sorted by name. A link to a folder is not followed.
///
/// # Errors
/// If a part of the folder cannot be read, or it has no such file.
pub fn ptx_files(folder: impl AsRef<Path>) -> io::Result<Vec<PathBuf>> {
    let mut files = Vec::new();
    for entry in WalkDir::new(folder).min_depth(1).sort_by_file_name() {
        let path = entry?.into_path();
        let is_ptx = path.extension().is_some_and(|extension| extension.eq_ignore_ascii_case("ptx"));
        // A dangling link is listed, so that reading it gives an error.
        if is_ptx && (path.is_file() || !path.exists()) {
            files.push(path);
        }
    }
    at_least_one(files, "this folder has no .ptx file")
}

/// The regular files at any depth of a folder that are not hidden, sorted by name. Each is a block of a
/// [`Spec`](crate::spec::Spec). The list ends as soon as it is longer than a spec can be.
///
/// # Errors
/// If a part of the folder cannot be read, or it has no such file.
pub fn spec_files(folder: impl AsRef<Path>) -> io::Result<Vec<PathBuf>> {
    let is_visible = |entry: &DirEntry| !entry.file_name().as_encoded_bytes().starts_with(b".");
    let walk = WalkDir::new(folder).min_depth(1).follow_links(true).sort_by_file_name().into_iter();
    let files =
        walk.filter_entry(is_visible).filter(|entry| entry.as_ref().map_or(true, |it| it.file_type().is_file()));
    let files = files.take(MAX_BLOCKS + 1).map(|entry| entry.map(DirEntry::into_path));
    at_least_one(files.collect::<Result<_, _>>()?, "this folder has no file")
}

fn at_least_one(files: Vec<PathBuf>, otherwise: &str) -> io::Result<Vec<PathBuf>> {
    if files.is_empty() { Err(io::Error::new(io::ErrorKind::NotFound, otherwise)) } else { Ok(files) }
}
