//! What became of one input.

use std::fmt::Display;

use ptx_instr::PtxParseError;
use ptx_instr::diagnostic::{Diagnostic, Diagnostics};

use super::style::{BAD, Palette, WARNING, counted};

/// The exit code. Of several, the highest counts.
#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord)]
pub enum Status {
    #[default]
    Good = 0,
    FaultyInput = 1,
    /// Wrong usage or an I/O error.
    Trouble = 2,
}

#[derive(Default)]
pub struct Report {
    pub status: Status,
    /// For standard output or `-o`.
    pub result: Vec<u8>,
    /// For standard error.
    pub messages: String,
}

/// The report of a job that went through, or of one that stopped early with `?`.
pub type Outcome = Result<Report, Report>;

impl Report {
    pub fn result(result: impl Into<Vec<u8>>) -> Self {
        Self { result: result.into(), ..Self::default() }
    }

    pub fn warning(palette: Palette, message: impl Display) -> Self {
        let messages = format!("{}: {message}\n", palette.paint(WARNING, "warning"));
        Self { messages, ..Self::default() }
    }

    pub fn error(status: Status, palette: Palette, message: impl Display) -> Self {
        let messages = format!("{}: {message}\n", palette.paint(BAD, "error"));
        Self { status, result: Vec::new(), messages }
    }

    pub fn parse_error(path: &str, error: &PtxParseError, palette: Palette) -> Self {
        Self::grouped_faults(path, error.diagnostics(), palette)
    }

    /// Shows the first of all faults that say the same, with their count.
    pub fn grouped_faults(path: &str, faults: &Diagnostics, palette: Palette) -> Self {
        let grouped = faults.grouped();
        Self::faults(path, &grouped, grouped.omitted(), palette)
    }

    /// Shows each fault with its source lines. Warnings alone leave the status good.
    pub fn faults(path: &str, faults: &[Diagnostic], omitted: usize, palette: Palette) -> Self {
        let mut messages = String::new();
        for fault in faults {
            messages += &if palette.is_colored { fault.render_colored(path) } else { fault.render(path) };
            messages += "\n\n";
        }
        messages += &omission(path, omitted);
        let status =
            if omitted == 0 && faults.iter().all(Diagnostic::is_warning) { Status::Good } else { Status::FaultyInput };
        Self { status, result: Vec::new(), messages }
    }
}

/// The line that counts the faults which are not shown.
pub fn omission(path: &str, omitted: usize) -> String {
    if omitted == 0 { String::new() } else { format!("{path}: {} not shown\n", counted(omitted, "more error")) }
}
