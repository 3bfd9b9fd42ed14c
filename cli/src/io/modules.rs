//! Turns one file of the command line into the inputs of a command: one for each chosen module, and one for each error.
//!
//! [`ptx_instr::load`] finds the modules. Errors become inputs too, so that they are reported in order and counted.

use ptx_instr::load::{self, ErrorKind};

use super::arguments::Selection;
use super::input::Input;
use super::unread::Unread;

/// The chosen modules of one file.
#[derive(Default)]
pub struct Modules {
    /// An input that fails for each error, and then the chosen modules. Empty if the options choose nothing.
    pub inputs: Vec<Input>,
    /// How many more modules `--unlinked` would add.
    pub unlinked: usize,
    /// The message for a file of which the options choose nothing. That is an error only if there is no other file.
    pub none_chosen: Option<String>,
    /// Whether the file is a binary or a listing, even one that cannot be read.
    pub is_binary: bool,
    /// The file's name in messages, and the opened file if it is a binary.
    binary: Option<(String, load::File)>,
}

impl Modules {
    pub fn of(input: Input, selection: &Selection) -> Self {
        if input.error().is_some() {
            return Self { inputs: vec![input], ..Self::default() };
        }
        let selection = selection.for_loading();
        let opened = if input.is_stdin() {
            input.read_whole_file().and_then(|bytes| load::File::from_bytes(&input.name, bytes, &selection))
        } else {
            load::File::open(&input.path, &selection)
        };
        let file = match opened {
            Ok(file) => file,
            Err(error) => {
                let is_binary = error.kind() == ErrorKind::Unreadable || load::is_binary(&input.path);
                return Self { inputs: vec![input.failed(&error)], is_binary, ..Self::default() };
            }
        };
        let mut modules =
            Self { unlinked: file.unlinked_left_out(), is_binary: file.binary().is_some(), ..Self::default() };
        for error in file.errors() {
            match error.kind() {
                ErrorKind::NothingSelected => modules.none_chosen = Some(error.to_string()),
                _ => modules.inputs.push(input.failed(error)),
            }
        }
        if modules.is_binary {
            modules.inputs.extend(file.modules().iter().map(|source| input.module(source.clone())));
            modules.binary = Some((input.name, file));
        } else if let Some(source) = file.into_modules().pop() {
            modules.inputs.push(input.text(source));
        }
        modules
    }

    /// The file's device code that is in none of the chosen modules, and that no error mentions.
    pub fn unread(&self, selection: &Selection) -> Vec<Unread> {
        match (&self.none_chosen, &self.binary) {
            (Some(message), _) => vec![Unread::file(message.clone())],
            (_, Some((name, file))) => file.unread_code().iter().map(|it| Unread::part(name, it, selection)).collect(),
            _ => Vec::new(),
        }
    }
}
