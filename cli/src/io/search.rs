//! Finds the inputs that the paths of a command line stand for.

use std::fs;
use std::path::{Path, PathBuf};

use walkdir::{DirEntry, WalkDir};

use super::input::Input;
use crate::render::style::printable_path;

#[derive(Default)]
pub struct Search {
    /// Each file, and the `*.ptx` files under each folder, sorted by name.
    pub inputs: Vec<Input>,
    /// What a folder has that may hold PTX and is left out.
    pub warnings: Vec<String>,
}

impl Search {
    pub fn run(paths: &[PathBuf]) -> Self {
        let mut search = Self::default();
        for path in paths {
            let input = Input::new(path);
            if !input.is_stdin() && path.is_dir() {
                search.add_folder(path);
            } else {
                search.inputs.push(input);
            }
        }
        search
    }

    fn add_folder(&mut self, folder: &Path) {
        let count_before = self.inputs.len();
        for entry in WalkDir::new(folder).min_depth(1).sort_by_file_name() {
            match entry {
                Ok(entry) => self.add_entry(&entry),
                Err(error) => {
                    let reason = error.io_error().map_or_else(|| error.to_string(), ToString::to_string);
                    self.inputs.push(Input::unreadable(error.path().unwrap_or(folder), reason));
                }
            }
        }
        if self.inputs.len() == count_before {
            self.inputs.push(Input::unreadable(folder, "this folder has no .ptx file".into()));
        }
    }

    fn add_entry(&mut self, entry: &DirEntry) {
        let path = entry.path();
        if entry.path_is_symlink() && path.is_dir() {
            // To follow it would take `fmt --write` through a tree that nobody named, or round in a loop.
            return self.skip(path, "it is a link to a folder; name it to have it searched");
        }
        let is_named_ptx = path.extension().is_some_and(|extension| extension.eq_ignore_ascii_case("ptx"));
        if !is_named_ptx || entry.file_type().is_dir() {
            return;
        }
        match fs::metadata(path) {
            // A pipe or a device may never come to an end.
            Ok(metadata) if !metadata.is_file() => self.skip(path, "it is not a regular file"),
            Ok(_) => self.inputs.push(Input::new(path)),
            Err(error) => self.inputs.push(Input::unreadable(path, error.to_string())),
        }
    }

    fn skip(&mut self, path: &Path, reason: &str) {
        self.warnings.push(format!("skipped {}: {reason}", printable_path(path)));
    }
}
