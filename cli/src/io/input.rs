//! [`Input`], the unit that a command works on, and the ways to read and parse one.

use std::io;
use std::path::{Path, PathBuf};
use std::sync::Mutex;

use ptx_instr::binary::EmbeddedModule;
use ptx_instr::lazy::LazyModule;
use ptx_instr::load::{self, ErrorKind, ModuleSource};
use ptx_instr::spec::Spec;
use ptx_instr::{Inst, Module, PtxParseError};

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

    pub(super) fn read_whole_file(&self) -> Result<Vec<u8>, load::Error> {
        if self.is_stdin() { load::read_stream(&self.name, io::stdin().lock()) } else { load::read_file(&self.path) }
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
