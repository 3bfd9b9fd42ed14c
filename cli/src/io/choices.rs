//! Tells a user which modules there are to choose from.

use super::arguments::Selection;
use super::input::Input;
use crate::render::report::{Report, Status};
use crate::render::style::{Palette, counted};
use crate::render::table::table;

const LISTED: usize = 20;

/// A row for each module of a binary.
pub fn module_table(indent: &str, modules: &[Input], palette: Palette) -> String {
    let mut rows = Vec::new();
    for place in modules.iter().filter_map(Input::place) {
        let mut row = vec![place.number.to_string(), place.arch.clone(), place.size.to_string()];
        row.extend(place.member.clone());
        rows.push(row);
    }
    table(indent, &["module", "arch", "bytes", "member"], &rows, palette)
}

/// The error of a command that needs one of `modules`.
pub(super) fn choose_one(problem: &str, modules: &[Input], palette: Palette) -> Report {
    let mut archs: Vec<_> = modules.iter().filter_map(Input::place).map(|place| &place.arch).collect();
    archs.sort();
    archs.dedup();
    let options = if archs.len() > 1 { "--arch or --module" } else { "--module" };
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

/// The message for a `selection` that takes none of the modules that `name` offers.
pub(super) fn none_chosen(name: &str, selection: &Selection, offered: &[String]) -> String {
    let problem = format!("{name} has nothing for {}", selection.as_options());
    if offered.is_empty() {
        return problem;
    }
    let mut archs: Vec<_> = offered.iter().map(String::as_str).collect();
    archs.sort_by_key(|arch| (arch.trim_end_matches(['a', 'f']).len(), *arch));
    archs.dedup();
    format!("{problem}; it has {}, for {}", counted(offered.len(), "module"), enumeration(&archs))
}

/// `a, b, c`, cut to a length that can be read.
pub fn enumeration(words: &[&str]) -> String {
    let listed = words[..words.len().min(LISTED)].join(", ");
    if words.len() > LISTED { format!("{listed} and {} more", words.len() - LISTED) } else { listed }
}
