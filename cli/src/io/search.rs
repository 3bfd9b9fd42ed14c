//! Finds the inputs that the paths of a command line stand for.

use std::fs;
use std::path::{Path, PathBuf};

use walkdir::{DirEntry, WalkDir};

use super::input::Input;
use crate::render::style::printable_path;

pub struct Search<'a> {
    extensions: &'a [&'a str],
    /// Each file, and the files with one of the extensions under each folder, sorted by name.
    pub inputs: Vec<Input>,
    /// What a folder has that may hold PTX and is left out.
    pub warnings: Vec<String>,
}

impl<'a> Search<'a> {
    pub fn run(paths: &[PathBuf], extensions: &'a [&'a str]) -> Self {
        let mut search = Self { extensions, inputs: Vec::new(), warnings: Vec::new() };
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
            let reason = format!("this folder has no .{} file", self.extensions.join(" or ."));
            self.inputs.push(Input::unreadable(folder, reason));
        }
    }

    fn add_entry(&mut self, entry: &DirEntry) {
        let path = entry.path();
        if entry.path_is_symlink() && path.is_dir() {
            // To follow it would take `fmt --write` through a tree that nobody named, or round in a loop.
            return self.skip(path, "it is a link to a folder; name it to have it searched");
        }
        let extension = path.extension().unwrap_or_default();
        let is_wanted = self.extensions.iter().any(|wanted| extension.eq_ignore_ascii_case(wanted));
        if !is_wanted || entry.file_type().is_dir() {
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
