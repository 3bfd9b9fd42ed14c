//! The modules that a file stands for: itself, or those in a binary that the options choose.

use std::collections::HashSet;
use std::fs;
use std::io::Cursor;

use ptx_instr::Item;
use ptx_instr::binary::{self, Binary, EmbeddedModule, Format, OtherCode};

use super::arguments::{Selection, parse_arch};
use super::choices;
use super::input::{Input, Unreadable};
use super::unread::Unread;
use crate::render::style::counted;

#[derive(Default)]
pub struct Modules {
    /// A refusal for each damaged place, and then the chosen modules.
    pub inputs: Vec<Input>,
    /// The architecture of each module that there was to choose from, for a message.
    pub offered: Vec<String>,
    /// How many more `--unlinked` would add.
    pub unlinked: usize,
    pub is_binary: bool,
    /// The file's name, as messages show it.
    name: String,
    binary: Option<Binary>,
}

impl Modules {
    pub fn of(file: Input, selection: &Selection) -> Self {
        if file.refusal().is_some() {
            return Self::only(file);
        }
        let is_pipe = file.is_stdin() || fs::metadata(&file.path).is_ok_and(|it| !it.is_file() && !it.is_dir());
        if !is_pipe && file.is_binary() {
            return Self::of_binary(&file, Binary::open(&file.path), selection);
        }
        if !is_pipe && selection.takes_all() {
            return Self::only(file);
        }
        let bytes = match file.bytes() {
            Ok(bytes) => bytes,
            Err(unreadable) => return Self::only(file.refused(unreadable)),
        };
        if Format::of(&bytes).is_some() {
            return Self::of_binary(&file, Binary::new(Cursor::new(bytes)), selection);
        }
        let arch = if selection.takes_all() { None } else { target_of(&bytes) };
        // One without a target is taken, so that the command says what is wrong with it.
        if selection.takes_number(1) && arch.as_ref().is_none_or(|arch| selection.takes_arch(arch)) {
            return Self::only(if is_pipe { file.piped(bytes) } else { file });
        }
        Self { offered: arch.into_iter().collect(), name: file.name, ..Self::default() }
    }

    /// The message for a file of which `selection` takes nothing.
    pub fn none_chosen(&self, selection: &Selection) -> Option<String> {
        self.inputs.is_empty().then(|| choices::none_chosen(&self.name, selection, &self.offered))
    }

    /// The file's device code that is in none of the chosen modules, and that no refusal mentions.
    pub fn unread(&self, selection: &Selection) -> Vec<Unread> {
        if let Some(message) = self.none_chosen(selection) {
            return vec![Unread::file(message)];
        }
        // A user who chooses modules by number means only those.
        let Some(binary) = self.binary.as_ref().filter(|_| !self.offered.is_empty() && selection.numbers.is_empty())
        else {
            return Vec::new();
        };
        let chosen: HashSet<_> = self.inputs.iter().filter_map(Input::place).map(|place| place.number).collect();
        let unread = binary.unread_code(|module| chosen.contains(&module.number()));
        unread.iter().map(|code| Unread::part(&self.name, code, selection)).collect()
    }

    fn only(input: Input) -> Self {
        Self { inputs: vec![input], ..Self::default() }
    }

    fn of_binary(file: &Input, binary: Result<Binary, binary::Error>, selection: &Selection) -> Self {
        let refusal = |error: &binary::Error| file.refused(Unreadable::of_binary(&file.name, error));
        let binary = match binary {
            Ok(binary) => binary,
            Err(error) => return Self { is_binary: true, ..Self::only(refusal(&error)) },
        };
        let takes_unlinked = selection.unlinked || !selection.numbers.is_empty();
        let unlinked = binary.unlinked_modules();
        let offered: Vec<_> = binary.modules().iter().chain(if takes_unlinked { unlinked } else { &[] }).collect();
        let is_chosen = |it: &&EmbeddedModule| selection.takes_number(it.number()) && selection.takes_arch(it.arch());
        let chosen: Vec<_> = offered.iter().copied().filter(is_chosen).map(|module| file.module(module)).collect();

        let mut inputs = Vec::new();
        // Who has named all that they want, and got it, need not hear of damage elsewhere.
        if selection.numbers.is_empty() || chosen.len() < selection.numbers.len() {
            inputs.extend(binary.errors().iter().map(refusal));
        }
        if offered.is_empty() && binary.errors().is_empty() {
            inputs.push(file.refused(Unreadable::faulty(no_ptx(&file.name, &binary))));
        }
        if let Some(missing) = selection.numbers.iter().find(|number| number.get() > offered.len())
            && !chosen.is_empty()
        {
            let message = format!("{} has no module {missing}; it has {}", file.name, counted(offered.len(), "module"));
            inputs.push(file.refused(Unreadable::faulty(message)));
        }
        inputs.extend(chosen);
        Self {
            inputs,
            offered: offered.iter().map(|module| module.arch().into()).collect(),
            unlinked: if takes_unlinked { 0 } else { unlinked.iter().filter(is_chosen).count() },
            is_binary: true,
            name: file.name.clone(),
            binary: Some(binary),
        }
    }
}

/// The architecture in the header of a text.
fn target_of(text: &[u8]) -> Option<String> {
    for item in ptx_instr::parse_items(text) {
        match item.ok()? {
            Item::Version(_) => {}
            Item::Target(target) => return target.specifiers.iter().find_map(|it| parse_arch(&it.to_string()).ok()),
            _ => break,
        }
    }
    None
}

/// Says what the binary holds instead.
fn no_ptx(name: &str, binary: &Binary) -> String {
    if binary.other_code().is_empty() {
        return format!("{name} holds no PTX: it has no fatbin with device code, and no PTX text");
    }
    let help = "nvcc adds PTX with `-gencode arch=compute_XX,code=compute_XX`";
    format!("{name} holds no PTX, only {}; {help}", OtherCode::describe(binary.other_code()))
}
