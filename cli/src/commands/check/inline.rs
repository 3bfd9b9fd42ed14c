//! Checks the inline `asm` of C++ and CUDA files, and counts the checked and skipped statements for the summary.

use std::collections::BTreeMap;
use std::sync::Mutex;

use ptx_instr::asm::{self, Skipped};
use ptx_instr::diagnostic::Diagnostics;
use ptx_instr::spec::Spec;

use super::Settings;
use crate::io::input::Input;
use crate::render::report::{Report, Status};
use crate::render::style::{Palette, counted};

/// The counts of `asm` statements in all files so far, shared by the threads. `None` until a file is C++.
#[derive(Default)]
pub struct Tally(Mutex<Option<Counts>>);

#[derive(Default)]
struct Counts {
    checked: usize,
    skipped: usize,
    /// For `--show-skipped`: the lines that list a file's skipped statements, by the file's name.
    listed: BTreeMap<String, String>,
}

impl Tally {
    /// The lines to add to the summary. Empty if no file was C++.
    pub fn summary(&self) -> String {
        let Some(Counts { checked, skipped, listed }) = &*self.0.lock().expect("counting does not panic") else {
            return String::new();
        };
        let hint = if *skipped > 0 && listed.is_empty() { " (--show-skipped lists them)" } else { "" };
        let list: String = listed.values().map(String::as_str).collect();
        format!("{} checked, {skipped} skipped{hint}\n{list}", counted(*checked, "asm statement"))
    }

    fn add(&self, name: &str, report: &asm::Report, lists_skipped: bool) {
        let mut counts = self.0.lock().expect("counting does not panic");
        let counts = counts.get_or_insert_default();
        counts.checked += report.checked;
        counts.skipped += report.skipped.len();
        if lists_skipped && !report.skipped.is_empty() {
            counts.listed.insert(name.into(), report.skipped.iter().map(|it| skipped_line(name, it)).collect());
        }
    }
}

fn skipped_line(name: &str, skipped: &Skipped) -> String {
    let place = skipped.location();
    format!("{name}:{}:{}: skipped: {}\n", place.line(), place.column(), skipped.reason())
}

/// Checks one C++ file, adds its statements to `tally`, and returns its errors and warnings.
pub fn check(
    args: &Settings,
    input: &Input,
    spec: &Spec,
    tally: &Tally,
    palette: Palette,
) -> Result<Diagnostics, Report> {
    if args.syntax_only {
        let message = format!("--syntax-only is for PTX, and {} is C++", input.name);
        return Err(Report::error(Status::Trouble, palette, message));
    }
    let report = asm::check_cpp(spec.source(input.read(palette)?), args.options);
    tally.add(&input.name, &report, args.show_skipped);
    Ok(report.faults)
}
