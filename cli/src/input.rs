//! Finds and reads input files.

use std::fs::File;
use std::io::{self, Read};
use std::path::{Path, PathBuf};

use ptx_instr::{MAX_SOURCE_BYTES, Module};
use walkdir::WalkDir;

use crate::report::{Report, Status};
use crate::style::{Palette, printable};

pub struct Input {
    pub path: PathBuf,
    /// The path as messages show it.
    pub name: String,
    /// Why it cannot be read, if that is known already.
    trouble: Option<String>,
}

impl Input {
    pub fn new(path: &Path) -> Self {
        let name = if path == "-" { "<stdin>".into() } else { printable(&path.to_string_lossy()) };
        Self { path: path.into(), name, trouble: None }
    }

    /// Each file, and the `*.ptx` files under each folder, sorted by name.
    pub fn find_all(paths: &[PathBuf]) -> Vec<Self> {
        let in_trouble = |path: &Path, trouble: String| Self { trouble: Some(trouble), ..Self::new(path) };
        let mut inputs = Vec::new();
        for path in paths {
            let before = inputs.len();
            if path == "-" || !path.is_dir() {
                inputs.push(Self::new(path));
                continue;
            }
            for entry in WalkDir::new(path).sort_by_file_name() {
                let is_ptx =
                    |file: &Path| file.extension().is_some_and(|it| it.eq_ignore_ascii_case("ptx")) && !file.is_dir();
                match entry {
                    Ok(entry) => inputs.extend(is_ptx(entry.path()).then(|| Self::new(entry.path()))),
                    Err(error) => {
                        let reason = error.io_error().map_or_else(|| error.to_string(), ToString::to_string);
                        inputs.push(in_trouble(error.path().unwrap_or(path), reason));
                    }
                }
            }
            if inputs.len() == before {
                inputs.push(in_trouble(path, "this folder has no .ptx file".into()));
            }
        }
        inputs
    }

    pub fn is_stdin(&self) -> bool {
        self.path == Path::new("-")
    }

    pub fn read(&self, palette: Palette) -> Result<Vec<u8>, Report> {
        let fail = |status, reason: &dyn std::fmt::Display| {
            Report::error(status, palette, format_args!("cannot read {}: {reason}", self.name))
        };
        if let Some(trouble) = &self.trouble {
            return Err(fail(Status::Trouble, trouble));
        }
        self.read_bytes().map_err(|error| match error.kind() {
            io::ErrorKind::FileTooLarge => {
                fail(Status::FaultyInput, &format_args!("it is larger than the limit of {MAX_SOURCE_BYTES} bytes"))
            }
            _ => fail(Status::Trouble, &error),
        })
    }

    fn read_bytes(&self) -> io::Result<Vec<u8>> {
        let (limit, mut bytes) = (MAX_SOURCE_BYTES as u64, Vec::new());
        let reader: Box<dyn Read> = if self.is_stdin() {
            Box::new(io::stdin().lock())
        } else {
            let file = File::open(&self.path)?;
            let length = file.metadata()?.len();
            if length > limit {
                return Err(io::ErrorKind::FileTooLarge.into());
            }
            bytes.try_reserve_exact(length as usize + 1)?;
            Box::new(file)
        };
        if reader.take(limit + 1).read_to_end(&mut bytes)? as u64 > limit {
            Err(io::ErrorKind::FileTooLarge.into())
        } else {
            Ok(bytes)
        }
    }

    pub fn parse(&self, palette: Palette) -> Result<Module, Report> {
        ptx_instr::parse(self.read(palette)?).map_err(|error| Report::parse_error(&self.name, &error, palette))
    }
}
