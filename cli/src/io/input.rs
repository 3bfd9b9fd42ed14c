//! One input, and reading it.

use std::fs::File;
use std::io::{self, Read};
use std::path::{Path, PathBuf};

use ptx_instr::lazy::LazyModule;
use ptx_instr::spec::Spec;
use ptx_instr::{Inst, MAX_SOURCE_BYTES, Module, PtxParseError};

use super::identity::FileIdentity;
use crate::parse;
use crate::render::report::{Report, Status};
use crate::render::style::{Palette, printable_path};

pub struct Input {
    pub path: PathBuf,
    /// The path as messages show it.
    pub name: String,
    /// Why it cannot be read, if that is known already.
    trouble: Option<String>,
}

impl Input {
    pub(super) fn new(path: &Path) -> Self {
        let mut input = Self { path: path.into(), name: printable_path(path), trouble: None };
        if input.is_stdin() {
            input.name = "<stdin>".into();
        }
        input
    }

    pub(super) fn unreadable(path: &Path, reason: String) -> Self {
        Self { trouble: Some(reason), ..Self::new(path) }
    }

    pub fn is_stdin(&self) -> bool {
        self.path == Path::new("-")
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
        let fail =
            |status, reason: &str| Report::error(status, palette, format!("cannot read {}: {reason}", self.name));
        if let Some(trouble) = &self.trouble {
            return Err(fail(Status::Trouble, trouble));
        }
        self.read_bytes().map_err(|error| match error.kind() {
            io::ErrorKind::FileTooLarge => {
                fail(Status::FaultyInput, &format!("it is larger than the limit of {MAX_SOURCE_BYTES} bytes"))
            }
            _ => fail(Status::Trouble, &error.to_string()),
        })
    }

    fn read_bytes(&self) -> io::Result<Vec<u8>> {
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
