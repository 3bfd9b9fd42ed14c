//! [`Input`], the unit that a command works on, and the ways to read and parse one.

use std::fs::{File, Metadata};
use std::io::{self, Read, Seek, SeekFrom};
use std::path::{Path, PathBuf};
use std::sync::Mutex;

use ptx_instr::binary::EmbeddedModule;
use ptx_instr::lazy::LazyModule;
use ptx_instr::load::{self, ErrorKind, ModuleSource};
use ptx_instr::spec::Spec;
use ptx_instr::{Inst, MAX_SOURCE_BYTES, Module, PtxParseError};
use rayon::prelude::*;

use super::huge_pages;
use super::identity::FileIdentity;
use crate::parse;
use crate::render::report::{Report, Status};
use crate::render::style::{Palette, printable_path};

/// A file, standard input, or a module in a binary.
pub struct Input {
    /// The file, or the binary that holds the module. `-` is standard input.
    pub path: PathBuf,
    /// What messages call the input: `k.ptx`, `libfoo.so#3(sm_80)` or `libfoo.a#3(k.o,sm_80)`.
    pub name: String,
    content: Content,
}

enum Content {
    /// The file at the path, not read yet.
    File,
    /// Text from a pipe, which had to be read to tell it from a binary. The first reader takes it, to avoid a copy.
    Piped(Mutex<Option<ModuleSource>>),
    /// A module in a binary.
    Embedded(ModuleSource),
    /// The input is already known to be unreadable.
    Failed(ReadError),
}

/// Why an input cannot be read.
pub struct ReadError {
    status: Status,
    /// The message, which names the input.
    message: String,
}

impl Input {
    pub fn new(path: &Path) -> Self {
        let name = if path == Path::new("-") { "<stdin>".into() } else { printable_path(path) };
        Self { path: path.into(), name, content: Content::File }
    }

    /// An input that stands for an I/O error at `path`.
    pub(super) fn unreadable(path: &Path, reason: &str) -> Self {
        let input = Self::new(path);
        Self { content: Content::Failed(ReadError::io(&input.name, reason)), ..input }
    }

    /// An input that stands for an error in this file.
    pub(super) fn failed(&self, error: &load::Error) -> Self {
        Self { content: Content::Failed(error.into()), ..Self::new(&self.path) }
    }

    /// The input for a module of this binary.
    pub(super) fn module(&self, source: ModuleSource) -> Self {
        Self { path: self.path.clone(), name: source.name().into(), content: Content::Embedded(source) }
    }

    /// This input, now that loading has found it to be the PTX text `source`.
    pub(super) fn text(self, source: ModuleSource) -> Self {
        let is_pipe = self.is_stdin() || !self.path.is_file();
        if is_pipe { Self { content: Content::Piped(Mutex::new(Some(source))), ..self } } else { self }
    }

    pub fn is_stdin(&self) -> bool {
        self.path == Path::new("-")
    }

    /// Whether the input is a whole file, so that its lines are lines of the file at its path.
    pub fn is_file(&self) -> bool {
        !self.is_stdin() && self.embedded().is_none()
    }

    /// The module's number, target and size, if the input is a module in a binary.
    pub fn embedded(&self) -> Option<&EmbeddedModule> {
        if let Content::Embedded(source) = &self.content { source.embedded() } else { None }
    }

    /// Why the input cannot be read, if that is known without trying.
    pub fn error(&self) -> Option<&ReadError> {
        if let Content::Failed(error) = &self.content { Some(error) } else { None }
    }

    /// Whether `path` is a name of this input's file.
    pub fn is_at(&self, path: &Path) -> bool {
        FileIdentity::of_path(path).is_some_and(|other| self.identity() == Some(other))
    }

    pub(super) fn identity(&self) -> Option<FileIdentity> {
        if self.is_stdin() { FileIdentity::of_stdin() } else { FileIdentity::of_path(&self.path) }
    }

    /// Reads the input and parses the whole tree.
    pub fn parse(&self, spec: &Spec, palette: Palette) -> Result<Module, Report> {
        self.skim(spec, palette)?.to_module().map_err(|error| self.parse_error(&error, palette))
    }

    /// Reads the input as a module whose functions are parsed when they are needed.
    pub fn skim(&self, spec: &Spec, palette: Palette) -> Result<LazyModule<Inst>, Report> {
        Ok(parse::lazy_module(self.read(palette)?, spec))
    }

    /// The report that shows `error` under this input's name.
    pub fn parse_error(&self, error: &PtxParseError, palette: Palette) -> Report {
        Report::parse_error(&self.name, error, palette)
    }

    pub fn read(&self, palette: Palette) -> Result<Vec<u8>, Report> {
        let text = match &self.content {
            Content::File => self.read_whole_file(),
            Content::Piped(source) => match source.lock().ok().and_then(|mut source| source.take()) {
                Some(source) => source.into_text(),
                None => return Err(ReadError::io(&self.name, "a pipe can be read only once").report(palette)),
            },
            Content::Embedded(source) => source.read(),
            Content::Failed(error) => return Err(error.report(palette)),
        };
        text.map_err(|error| ReadError::from(&error).report(palette))
    }

    /// The input's file, if it is a regular one that is worth several threads and within the limit.
    pub fn open_if_large(&self) -> Option<File> {
        let is_large = |file: Metadata| {
            file.is_file() && (parse::MIN_FOR_THREADS as u64..=MAX_SOURCE_BYTES as u64).contains(&file.len())
        };
        let is_file = matches!(self.content, Content::File) && !self.is_stdin();
        if is_file && self.path.metadata().is_ok_and(is_large) { File::open(&self.path).ok() } else { None }
    }

    pub(super) fn read_whole_file(&self) -> Result<Vec<u8>, load::Error> {
        if self.is_stdin() {
            return load::read_stream(&self.name, io::stdin().lock());
        }
        self.read_in_parts().map_or_else(|| load::read_file(&self.path), Ok)
    }

    /// Reads a large file on all cores. Most of the time goes into touching fresh pages, which one thread does slowly.
    fn read_in_parts(&self) -> Option<Vec<u8>> {
        const PART: usize = 1 << 20;
        let length = self.open_if_large()?.metadata().ok()?.len() as usize;
        let mut bytes = (2 * PART..=MAX_SOURCE_BYTES).contains(&length).then(|| huge_pages::zeroed(length))?;
        let read_part = |(index, part): (usize, &mut [u8])| {
            let mut file = File::open(&self.path)?;
            file.seek(SeekFrom::Start((index * PART) as u64))?;
            file.read_exact(part)
        };
        bytes.par_chunks_mut(PART).enumerate().try_for_each(read_part).ok()?;
        Some(bytes)
    }
}

impl ReadError {
    fn io(name: &str, reason: &str) -> Self {
        Self { status: Status::Trouble, message: format!("cannot read {name}: {reason}") }
    }

    pub fn report(&self, palette: Palette) -> Report {
        Report::error(self.status, palette, &self.message)
    }
}

impl From<&load::Error> for ReadError {
    fn from(error: &load::Error) -> Self {
        let status = if matches!(error.kind(), ErrorKind::Io(_)) { Status::Trouble } else { Status::InvalidInput };
        Self { status, message: error.to_string() }
    }
}
