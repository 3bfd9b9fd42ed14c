//! The messages that list a binary's modules, when a command needs the user to choose one.

use std::borrow::Borrow;

use super::input::Input;
use crate::render::report::{Report, Status};
use crate::render::style::Palette;
use crate::render::table::table;

/// A message lists at most this many modules or words.
const LISTED: usize = 20;

/// A row for each module of a binary.
pub fn module_table(indent: &str, modules: &[Input], palette: Palette) -> String {
    let mut rows = Vec::new();
    for module in modules.iter().filter_map(Input::embedded) {
        let mut row = vec![module.number().to_string(), module.arch().into(), module.size().to_string()];
        row.extend(module.member().map(String::from));
        rows.push(row);
    }
    table(indent, &["module", "target", "bytes", "member"], &rows, palette)
}

/// The error of a command that needs one of `modules`.
pub(super) fn choose_one(problem: &str, modules: &[Input], palette: Palette) -> Report {
    let mut targets: Vec<_> = modules.iter().filter_map(Input::embedded).map(|module| module.arch()).collect();
    targets.sort();
    targets.dedup();
    let options = if targets.len() > 1 { "--arch or --module" } else { "--module" };
    let table = module_table("  ", &modules[..modules.len().min(LISTED)], palette);
    let mut text = format!("{problem}; choose one with {options}:\n{}", table.trim_end());
    if modules.len() > LISTED {
        text += &format!("\n  and {} more, which `ptxtool unpack --list` shows", modules.len() - LISTED);
    }
    Report::error(Status::InvalidInput, palette, text)
}

/// Joins several reports of failure into one, with the highest status.
pub(super) fn joined(failures: Vec<Report>) -> Report {
    let status = failures.iter().map(|failure| failure.status).max().unwrap_or_default();
    Report { status, result: Vec::new(), messages: failures.into_iter().map(|failure| failure.messages).collect() }
}

/// Joins words as `a, b, c`, and counts those beyond the first [`LISTED`].
pub fn enumeration(words: &[impl Borrow<str>]) -> String {
    let listed = words[..words.len().min(LISTED)].join(", ");
    if words.len() > LISTED { format!("{listed} and {} more", words.len() - LISTED) } else { listed }
}
