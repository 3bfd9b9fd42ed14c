//! [`Report`], the unit of a command's output: a piece of the result, messages for the user, and an exit code.

use std::fmt::Display;

use ptx_instr::PtxParseError;
use ptx_instr::diagnostic::{Diagnostic, Diagnostics};

use super::style::{BAD, Palette, WARNING, counted};

/// The exit code. A run exits with the highest status of its reports.
#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord)]
pub enum Status {
    #[default]
    Good = 0,
    /// An input is invalid, fails a test, or lacks what was asked for.
    InvalidInput = 1,
    /// Wrong usage or an I/O error.
    Trouble = 2,
}

/// The output for one input, or the summary of a run.
#[derive(Default)]
pub struct Report {
    pub status: Status,
    /// For standard output or `-o`.
    pub result: Vec<u8>,
    /// For standard error.
    pub messages: String,
}

/// `Ok` has the report of a job that ran to its end, and `Err` that of a job which stopped early.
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
        Self::grouped_diagnostics(path, error.diagnostics(), palette)
    }

    /// Shows diagnostics, of which those that say the same appear once, with their count.
    pub fn grouped_diagnostics(path: &str, diagnostics: &Diagnostics, palette: Palette) -> Self {
        let grouped = diagnostics.grouped();
        Self::diagnostics(path, &grouped, grouped.omitted(), palette)
    }

    /// Shows each diagnostic with its source lines. Warnings alone do not fail the report.
    pub fn diagnostics(path: &str, diagnostics: &[Diagnostic], omitted: usize, palette: Palette) -> Self {
        let mut messages = String::new();
        for diagnostic in diagnostics {
            messages += &if palette.is_colored { diagnostic.render_colored(path) } else { diagnostic.render(path) };
            messages += "\n\n";
        }
        messages += &omission(path, omitted);
        let status = if omitted == 0 && diagnostics.iter().all(Diagnostic::is_warning) {
            Status::Good
        } else {
            Status::InvalidInput
        };
        Self { status, result: Vec::new(), messages }
    }
}

/// The line that counts the diagnostics which are not shown. Empty if there are none.
pub fn omission(path: &str, omitted: usize) -> String {
    if omitted == 0 { String::new() } else { format!("{path}: {} not shown\n", counted(omitted, "more error")) }
}
