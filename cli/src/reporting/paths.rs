//! Gives a file's path from a folder, so that patterns, baselines and logs do not depend on how the file was named.

use std::fs;
use std::path::{self, Path, PathBuf};

/// The path of `file` from `folder`. It starts with `..` if the file is outside. An empty folder is the current one.
pub fn relative(file: &Path, folder: &Path) -> PathBuf {
    // A link to a file keeps its own name, which is the one that the project knows.
    let real = match (file.parent(), file.file_name()) {
        (Some(parent), Some(name)) => real_folder(parent).join(name),
        _ => real_folder(file),
    };
    pathdiff::diff_paths(&real, real_folder(folder)).unwrap_or(real)
}

/// As [`relative`], or `None` if the file is outside the folder.
pub fn within(file: &Path, folder: &Path) -> Option<PathBuf> {
    Some(relative(file, folder)).filter(|path| path.is_relative() && !path.starts_with(".."))
}

/// The path with `/` between its parts, on every system.
pub fn with_slashes(path: &Path) -> String {
    path.to_string_lossy().replace(path::MAIN_SEPARATOR, "/")
}

fn real_folder(folder: &Path) -> PathBuf {
    let folder = Path::new(".").join(folder);
    fs::canonicalize(&folder).or_else(|_| path::absolute(&folder)).unwrap_or(folder)
}
