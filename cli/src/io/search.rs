//! Expands the paths of a command line into input files, by walking each folder for the files that a command wants.

use std::ffi::OsStr;
use std::fmt;
use std::fs;
use std::path::{Path, PathBuf};

use ptx_instr::asm::Language;
use ptx_instr::load;
use walkdir::{DirEntry, WalkDir};

use super::input::Input;
use crate::render::style::{counted, printable_path};

/// Which files of a folder a command takes.
#[derive(Clone, Copy, PartialEq)]
pub enum Wanted {
    Ptx,
    /// Also the files of each language that can have inline PTX.
    PtxAndSource,
    /// The project's own PTX files: not those in hidden folders such as `.venv`.
    VisiblePtx,
}

/// Counts the files of a folder that have or may have PTX, and that the command does not take.
#[derive(Default)]
pub struct LeftOut {
    binaries: usize,
    cpp_files: usize,
    hidden_files: usize,
    installed_files: usize,
}

pub(super) struct Search<'a> {
    wanted: Wanted,
    left_out: &'a mut LeftOut,
    /// Whether to leave out a file, or a folder with all that is in it.
    is_excluded: &'a mut dyn FnMut(&Path) -> bool,
    /// Each file, and the files that are wanted under each folder, sorted by name.
    pub inputs: Vec<Input>,
    /// A warning for each entry of a folder that may hold PTX and is skipped.
    pub warnings: Vec<String>,
}

impl<'a> Search<'a> {
    pub fn run(
        paths: &[PathBuf],
        wanted: Wanted,
        is_excluded: &'a mut dyn FnMut(&Path) -> bool,
        left_out: &'a mut LeftOut,
    ) -> Self {
        let mut search = Self { wanted, left_out, is_excluded, inputs: Vec::new(), warnings: Vec::new() };
        for path in paths {
            let input = Input::new(path);
            if !input.is_stdin() && (search.is_excluded)(path) {
                continue;
            }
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
        // The folder that the walk is in, if other people's Python or Rust is installed there.
        let mut installation: Option<PathBuf> = None;
        let mut has_excluded = false;
        let mut walk = WalkDir::new(folder).min_depth(1).sort_by_file_name().into_iter();
        while let Some(entry) = walk.next() {
            let path = entry.as_ref().map_or_else(|error| error.path().unwrap_or(folder), DirEntry::path);
            if (self.is_excluded)(path) {
                has_excluded = true;
                if entry.is_ok_and(|entry| entry.file_type().is_dir()) {
                    walk.skip_current_dir();
                }
                continue;
            }
            if self.wanted == Wanted::VisiblePtx && is_in_hidden_folder(path.strip_prefix(folder).unwrap_or(path)) {
                self.left_out.hidden_files += usize::from(has_extension(path, &["ptx"]));
                continue;
            }
            installation.take_if(|folder| !path.starts_with(folder));
            if installation.is_some() && matches!(Language::of_path(path), Some(Language::Python | Language::Rust)) {
                self.left_out.installed_files += usize::from(self.wanted == Wanted::PtxAndSource);
                continue;
            }
            if installation.is_none() && entry.as_ref().is_ok_and(is_installation) {
                installation = Some(path.into());
            }
            match &entry {
                Ok(entry) => self.add_entry(entry),
                Err(error) => {
                    let reason = error.io_error().map_or_else(|| error.to_string(), ToString::to_string);
                    self.inputs.push(Input::unreadable(path, &reason));
                }
            }
        }
        if self.inputs.len() == count_before {
            let or_source = if self.wanted == Wanted::PtxAndSource { " and no C++, Python or Rust file" } else { "" };
            let left = if has_excluded { " that is not excluded, hidden or ignored by Git" } else { "" };
            let reason = format!("this folder has no .ptx file{or_source}{left}");
            self.inputs.push(Input::unreadable(folder, &reason));
        }
    }

    fn add_entry(&mut self, entry: &DirEntry) {
        let path = entry.path();
        if entry.path_is_symlink() && path.is_dir() {
            // Following the link could take `fmt --write` through a tree that nobody named, or round in a loop.
            return self.skip(path, "it is a link to a folder; name it to have it searched");
        }
        if entry.file_type().is_dir() {
            return;
        }
        let language = Language::of_path(path);
        if !(has_extension(path, &["ptx"]) || language.is_some() && self.wanted == Wanted::PtxAndSource) {
            self.left_out.cpp_files += usize::from(language == Some(Language::Cpp));
            self.left_out.binaries += usize::from(language.is_none() && load::is_binary(path));
            return;
        }
        match fs::metadata(path) {
            // A pipe or a device may never come to an end.
            Ok(metadata) if !metadata.is_file() => self.skip(path, "it is not a regular file"),
            Ok(_) => self.inputs.push(Input::new(path)),
            Err(error) => self.inputs.push(Input::unreadable(path, &error.to_string())),
        }
    }

    fn skip(&mut self, path: &Path, reason: &str) {
        self.warnings.push(format!("skipped {}: {reason}", printable_path(path)));
    }
}

pub fn has_extension(path: &Path, extensions: &[&str]) -> bool {
    path.extension().is_some_and(|extension| extensions.iter().any(|wanted| extension.eq_ignore_ascii_case(wanted)))
}

pub(super) fn is_hidden(name: &OsStr) -> bool {
    name.as_encoded_bytes().starts_with(b".")
}

/// Whether the entry is a hidden folder, a virtual environment or a Conda environment.
fn is_installation(entry: &DirEntry) -> bool {
    let has = |name: &str| entry.path().join(name).exists();
    entry.file_type().is_dir() && (is_hidden(entry.file_name()) || has("pyvenv.cfg") || has("conda-meta"))
}

/// Whether a relative path is a hidden folder's entry. An unreadable hidden folder is still reported.
fn is_in_hidden_folder(path: &Path) -> bool {
    path.parent().is_some_and(|folders| folders.iter().any(is_hidden))
}

/// A line for a command's summary, or nothing if no file was left out.
impl fmt::Display for LeftOut {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let binaries = if self.binaries == 1 { "1 binary".into() } else { format!("{} binaries", self.binaries) };
        let kinds = [
            (self.binaries, binaries, "name one to have it read"),
            (self.cpp_files, counted(self.cpp_files, "C++ file"), "`check --inline` reads them"),
            (
                self.hidden_files,
                counted(self.hidden_files, "PTX file") + " in hidden folders",
                "name one to have it read",
            ),
            (
                self.installed_files,
                counted(self.installed_files, "Python or Rust file") + " in hidden folders and virtual environments",
                "name one to have it read",
            ),
        ];
        let present = kinds.iter().filter(|(count, ..)| *count > 0);
        let parts: Vec<_> = present.map(|(_, files, help)| format!("{files} ({help})")).collect();
        if parts.is_empty() { Ok(()) } else { writeln!(f, "left out: {}", parts.join(", ")) }
    }
}
