//! Tells a PTX text from a binary, and lists the modules that a [`Selection`] chooses.

use std::collections::HashSet;
use std::fs;
use std::io::{Cursor, Read};
use std::path::Path;

use ptx_instr_runtime::__internal::counted;

use super::source::{Location, name_of};
use super::{Error, ErrorKind, ModuleSource, Selection, TargetName, read_file};
use crate::binary::{self, Binary, EmbeddedModule, Format, OtherCode, UnreadCode};
use crate::{Item, printable};

/// A message names at most this many targets.
const MAX_LISTED_TARGETS: usize = 20;

/// An opened file: the modules that a [`Selection`] chooses, and the errors that may hide others.
///
/// It has at least one module or one error.
#[derive(Debug, Default)]
pub struct File {
    modules: Vec<ModuleSource>,
    errors: Vec<Error>,
    /// `None` for a PTX text.
    binary: Option<Binary>,
    is_chosen_by_number: bool,
    unlinked_left_out: usize,
}

impl File {
    /// Opens a file or a named pipe. A binary stays open while one of its modules lives.
    ///
    /// # Errors
    /// If the file cannot be read at all. Damage in a part of it is among the [`errors`](Self::errors).
    pub fn open(path: impl AsRef<Path>, selection: &Selection) -> Result<Self, Error> {
        let path = path.as_ref();
        let name = name_of(path);
        if !path.is_file() {
            // A pipe can be read only once. For a missing file or a folder, reading gives the error.
            return Self::from_bytes(&name, read_file(path)?, selection);
        }
        if is_binary(path) {
            return Self::of_binary(&name, Binary::open(path), selection);
        }
        let target = if selection.takes_all() { None } else { target_of(&read_file(path)?) };
        Ok(Self::of_text(ModuleSource { name, location: Location::File(path.into()) }, target, selection))
    }

    /// Takes the content of a file, which messages call `name`.
    ///
    /// # Errors
    /// If `bytes` are a binary that cannot be read at all.
    pub fn from_bytes(name: &str, bytes: Vec<u8>, selection: &Selection) -> Result<Self, Error> {
        let name = printable(name);
        if Format::of(&bytes).is_some() {
            return Self::of_binary(&name, Binary::new(Cursor::new(bytes)), selection);
        }
        let target = if selection.takes_all() { None } else { target_of(&bytes) };
        Ok(Self::of_text(ModuleSource { name, location: Location::Memory(bytes) }, target, selection))
    }

    fn of_text(source: ModuleSource, target: Option<TargetName>, selection: &Selection) -> Self {
        let target = target.as_ref().map(TargetName::as_str);
        // A text without a target is taken, so that parsing or checking it says what is wrong.
        if selection.takes_number(1) && target.is_none_or(|target| selection.takes_target(target)) {
            return Self { modules: vec![source], ..Self::default() };
        }
        Self { errors: vec![nothing_selected(&source.name, selection, Vec::from_iter(target))], ..Self::default() }
    }

    fn of_binary(name: &str, binary: Result<Binary, binary::Error>, selection: &Selection) -> Result<Self, Error> {
        let binary = binary.map_err(|error| Error::binary(name, &error))?;
        let is_chosen_by_number = !selection.numbers.is_empty();
        let (unlinked, left_out) = match binary.unlinked_modules() {
            all if selection.unlinked || is_chosen_by_number => (all, &[][..]),
            all => (&[][..], all),
        };
        let offered: Vec<_> = binary.modules().iter().chain(unlinked).collect();
        let is_chosen = |it: &&EmbeddedModule| selection.takes_number(it.number()) && selection.takes_target(it.arch());
        let chosen = offered.iter().copied().filter(is_chosen);
        let modules: Vec<_> = chosen.map(|module| ModuleSource::in_binary(name, module)).collect();

        let mut errors = Vec::new();
        // Damage elsewhere does not concern a caller who gets every module that they named.
        if !is_chosen_by_number || modules.len() < selection.numbers.len() {
            errors.extend(binary.errors().iter().map(|error| Error::binary(name, error)));
        }
        if modules.is_empty() && errors.is_empty() {
            errors.push(match &offered[..] {
                [] => no_ptx(name, &binary),
                _ => nothing_selected(name, selection, offered.iter().map(|module| module.arch()).collect()),
            });
        }
        if let Some(missing) = selection.numbers.iter().find(|number| !(1..=offered.len()).contains(*number))
            && !modules.is_empty()
        {
            let message = format!("{name} has no module {missing}; it has {}", counted(offered.len(), "module"));
            errors.push(Error::new(ErrorKind::NoSuchModule, message));
        }
        let unlinked_left_out = left_out.iter().filter(is_chosen).count();
        Ok(Self { modules, errors, binary: Some(binary), is_chosen_by_number, unlinked_left_out })
    }

    /// The chosen modules, in the order of their numbers.
    pub fn modules(&self) -> &[ModuleSource] {
        &self.modules
    }

    /// The chosen modules, by value.
    pub fn into_modules(self) -> Vec<ModuleSource> {
        self.modules
    }

    /// The reasons why modules are missing: each damaged place, or that the file has no PTX or none that was asked for.
    ///
    /// Damage inside a module comes out when the module is [read](ModuleSource::read).
    pub fn errors(&self) -> &[Error] {
        &self.errors
    }

    /// The binary or listing that the file is. `None` for a PTX text.
    pub fn binary(&self) -> Option<&Binary> {
        self.binary.as_ref()
    }

    /// How many more modules [`Selection::unlinked`] would add.
    pub fn unlinked_left_out(&self) -> usize {
        self.unlinked_left_out
    }

    /// The device code that is in none of the chosen modules, as [`Binary::unread_code`] finds it.
    ///
    /// The list is empty if modules were chosen by number, since the caller then means only those, and for a file
    /// without PTX, which has an [error](Self::errors) instead.
    pub fn unread_code(&self) -> Vec<UnreadCode> {
        let binary = self.binary().filter(|binary| !binary.modules().is_empty() && !self.is_chosen_by_number);
        let chosen: HashSet<_> = self.modules.iter().filter_map(|it| Some(it.embedded()?.number())).collect();
        binary.map_or_else(Vec::new, |binary| binary.unread_code(|module| chosen.contains(&module.number())))
    }
}

/// Whether `path` is a regular file that starts like a binary or a listing. A file that cannot be read is none.
pub fn is_binary(path: impl AsRef<Path>) -> bool {
    let mut prefix = Vec::with_capacity(Format::PREFIX_BYTES);
    let read_prefix = |file: fs::File| file.take(Format::PREFIX_BYTES as u64).read_to_end(&mut prefix);
    path.as_ref().is_file() && fs::File::open(path).and_then(read_prefix).is_ok() && Format::of(&prefix).is_some()
}

/// The target in the header of a PTX text.
fn target_of(text: &[u8]) -> Option<TargetName> {
    for item in crate::parse_items(text) {
        match item.ok()? {
            Item::Version(_) => {}
            Item::Target(target) => return target.specifiers.iter().find_map(|it| it.to_string().parse().ok()),
            _ => break,
        }
    }
    None
}

/// `targets` has the target of each module that there was to choose from.
fn nothing_selected(name: &str, selection: &Selection, mut targets: Vec<&str>) -> Error {
    let mut message = format!("{name} has nothing for {selection}");
    if !targets.is_empty() {
        let modules = counted(targets.len(), "module");
        targets.sort_by_key(|target| (target.trim_end_matches(['a', 'f']).len(), *target));
        targets.dedup();
        let unlisted = targets.split_off(targets.len().min(MAX_LISTED_TARGETS)).len();
        message += &format!("; it has {modules}, for {}", targets.join(", "));
        if unlisted > 0 {
            message += &format!(" and {unlisted} more");
        }
    }
    Error::new(ErrorKind::NothingSelected, message)
}

fn no_ptx(name: &str, binary: &Binary) -> Error {
    let message = match binary.other_code() {
        [] => format!("{name} holds no PTX: it has no fatbin with device code, and no PTX text"),
        code => {
            let help = "nvcc adds PTX with `-gencode arch=compute_XX,code=compute_XX`";
            format!("{name} holds no PTX, only {}; {help}", OtherCode::describe(code))
        }
    };
    Error::new(ErrorKind::NoPtx, message)
}
