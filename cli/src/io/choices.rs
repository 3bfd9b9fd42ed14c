//! Tells a user which modules there are to choose from.

use super::input::Input;
use crate::render::report::{Report, Status};
use crate::render::style::Palette;
use crate::render::table::table;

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
    Report::error(Status::FaultyInput, palette, text)
}

/// Several errors as one.
pub(super) fn joined(failures: Vec<Report>) -> Report {
    let status = failures.iter().map(|failure| failure.status).max().unwrap_or_default();
    Report { status, result: Vec::new(), messages: failures.into_iter().map(|failure| failure.messages).collect() }
}

/// `a, b, c`, cut to a length that can be read.
pub fn enumeration(words: &[&str]) -> String {
    let listed = words[..words.len().min(LISTED)].join(", ");
    if words.len() > LISTED { format!("{listed} and {} more", words.len() - LISTED) } else { listed }
}
