//! One input, and reading it.

use std::fs::File;
use std::io::{self, Read};
use std::path::{Path, PathBuf};
use std::sync::Mutex;

use ptx_instr::binary::{self, EmbeddedModule, ErrorKind, Format};
use ptx_instr::lazy::LazyModule;
use ptx_instr::spec::Spec;
use ptx_instr::{Inst, MAX_SOURCE_BYTES, Module, PtxParseError};

use super::identity::FileIdentity;
use crate::parse;
use crate::render::report::{Report, Status};
use crate::render::style::{Palette, printable_path};

/// A file, or a module in a binary.
pub struct Input {
    /// The file, or the binary.
    pub path: PathBuf,
    /// As messages show it: `k.ptx`, `libfoo.so#3(sm_80)` or `libfoo.a#3(k.o,sm_80)`.
    pub name: String,
    content: Content,
}

enum Content {
    /// Whatever is at the path.
    File,
    /// What came through a pipe, which had to be read to tell what it is. The first reader takes it.
    Piped(Mutex<Option<Vec<u8>>>),
    Module(Place, EmbeddedModule),
    /// It is known already that it cannot be read.
    Refused(Unreadable),
}

/// Why an input cannot be read.
#[derive(Clone)]
pub struct Unreadable {
    pub status: Status,
    /// It names the input.
    pub message: String,
}

/// Where a module is in its binary.
pub struct Place {
    /// From 1.
    pub number: usize,
    pub arch: String,
    /// Of a static archive.
    pub member: Option<String>,
    /// In bytes, as declared.
    pub size: u64,
}

impl Input {
    pub fn new(path: &Path) -> Self {
        let mut input = Self { path: path.into(), name: printable_path(path), content: Content::File };
        if input.is_stdin() {
            input.name = "<stdin>".into();
        }
        input
    }

    pub(super) fn unreadable(path: &Path, reason: String) -> Self {
        let input = Self::new(path);
        input.refused(input.trouble(&reason))
    }

    pub(crate) fn refused(&self, unreadable: Unreadable) -> Self {
        Self { content: Content::Refused(unreadable), ..Self::new(&self.path) }
    }

    pub(super) fn piped(self, bytes: Vec<u8>) -> Self {
        Self { content: Content::Piped(Mutex::new(Some(bytes))), ..self }
    }

    /// A module of this file.
    pub(super) fn module(&self, module: &EmbeddedModule) -> Self {
        let place = Place {
            number: module.number(),
            arch: module.arch().into(),
            member: module.member().map(String::from),
            size: module.size(),
        };
        let member = place.member.as_ref().map(|member| format!("{member},")).unwrap_or_default();
        let name = format!("{}#{}({member}{})", self.name, place.number, place.arch);
        Self { path: self.path.clone(), name, content: Content::Module(place, module.clone()) }
    }

    pub fn is_stdin(&self) -> bool {
        self.path == Path::new("-")
    }

    /// `None` unless it is a module in a binary.
    pub fn place(&self) -> Option<&Place> {
        if let Content::Module(place, _) = &self.content { Some(place) } else { None }
    }

    /// The error, if it is known without reading.
    pub fn refusal(&self) -> Option<&Unreadable> {
        if let Content::Refused(unreadable) = &self.content { Some(unreadable) } else { None }
    }

    /// Whether it is a binary or a listing. Only for a regular file, since it takes the first bytes.
    pub fn is_binary(&self) -> bool {
        let mut prefix = Vec::with_capacity(Format::PREFIX_BYTES);
        // Trouble comes out when it is read.
        let _ = File::open(&self.path).and_then(|file| file.take(Format::PREFIX_BYTES as u64).read_to_end(&mut prefix));
        Format::of(&prefix).is_some()
    }

    /// Whether `path` is a name of this input's file.
    pub fn is_at(&self, path: &Path) -> bool {
        FileIdentity::of_path(path).is_some_and(|other| self.identity() == Some(other))
    }

    pub(super) fn identity(&self) -> Option<FileIdentity> {
        if self.is_stdin() { FileIdentity::of_stdin() } else { FileIdentity::of_path(&self.path) }
    }

    /// The whole tree.
    pub fn parse(&self, spec: &Spec, palette: Palette) -> Result<Module, Report> {
        self.skim(spec, palette)?.to_module().map_err(|error| self.faulty(&error, palette))
    }

    pub fn skim(&self, spec: &Spec, palette: Palette) -> Result<LazyModule<Inst>, Report> {
        Ok(parse::lazy_module(self.read(palette)?, spec))
    }

    pub fn faulty(&self, error: &PtxParseError, palette: Palette) -> Report {
        Report::parse_error(&self.name, error, palette)
    }

    pub fn read(&self, palette: Palette) -> Result<Vec<u8>, Report> {
        self.bytes().map_err(|unreadable| unreadable.report(palette))
    }

    /// [`read`](Self::read) for a command that shows the failure in its own way.
    pub fn bytes(&self) -> Result<Vec<u8>, Unreadable> {
        match &self.content {
            Content::File => self.read_file().map_err(|error| match error.kind() {
                io::ErrorKind::FileTooLarge => {
                    let reason = format!("it is larger than the limit of {MAX_SOURCE_BYTES} bytes");
                    Unreadable { status: Status::FaultyInput, ..self.trouble(&reason) }
                }
                _ => self.trouble(&error.to_string()),
            }),
            Content::Piped(bytes) => {
                let bytes = bytes.lock().ok().and_then(|mut bytes| bytes.take());
                bytes.ok_or_else(|| self.trouble("a pipe can be read only once"))
            }
            Content::Module(_, module) => {
                module.read().map_err(|error| Unreadable::of_binary(&format!("cannot read {}", self.name), &error))
            }
            Content::Refused(unreadable) => Err(unreadable.clone()),
        }
    }

    fn trouble(&self, reason: &str) -> Unreadable {
        Unreadable { status: Status::Trouble, message: format!("cannot read {}: {reason}", self.name) }
    }

    fn read_file(&self) -> io::Result<Vec<u8>> {
        const LIMIT: u64 = MAX_SOURCE_BYTES as u64;
        let mut bytes = Vec::new();
        if self.is_stdin() {
            io::stdin().lock().take(LIMIT + 1).read_to_end(&mut bytes)?;
        } else {
            let file = File::open(&self.path)?;
            let length = file.metadata()?.len();
            if length > LIMIT {
                return Err(io::ErrorKind::FileTooLarge.into());
            }
            bytes.try_reserve_exact(length as usize + 1)?;
            file.take(LIMIT + 1).read_to_end(&mut bytes)?;
        }
        if bytes.len() > MAX_SOURCE_BYTES {
            return Err(io::ErrorKind::FileTooLarge.into());
        }
        Ok(bytes)
    }
}

impl Unreadable {
    pub(crate) fn faulty(message: String) -> Self {
        Self { status: Status::FaultyInput, message }
    }

    /// `subject` begins the message.
    pub(super) fn of_binary(subject: &str, error: &binary::Error) -> Self {
        let status = if matches!(error.kind(), ErrorKind::Io(_)) { Status::Trouble } else { Status::FaultyInput };
        Self { status, message: format!("{subject}: {error}") }
    }

    pub fn report(&self, palette: Palette) -> Report {
        Report::error(self.status, palette, &self.message)
    }
}
