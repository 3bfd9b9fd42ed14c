//! What became of one input.

use std::fmt::Display;

use ptx_instr::PtxParseError;
use ptx_instr::diagnostic::Diagnostic;

use crate::style::{BAD, Palette, counted};

/// The exit code. Of several, the highest counts.
#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord)]
pub enum Status {
    #[default]
    Good = 0,
    FaultyInput = 1,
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

impl Report {
    pub fn result(result: impl Into<Vec<u8>>) -> Self {
        Self { result: result.into(), ..Self::default() }
    }

    pub fn error(status: Status, palette: Palette, message: impl Display) -> Self {
        Self { status, result: Vec::new(), messages: format!("{}: {message}\n", palette.paint(BAD, "error")) }
    }

    pub fn parse_error(path: &str, error: &PtxParseError, palette: Palette) -> Self {
        Self::faults(path, error.diagnostics(), error.diagnostics().omitted(), palette)
    }

    pub fn faults<'a>(
        path: &str,
        faults: impl IntoIterator<Item = &'a Diagnostic>,
        omitted: usize,
        palette: Palette,
    ) -> Self {
        let render = |fault: &Diagnostic| if palette.is_colored { fault.render_colored(path) } else { fault.render(path) } + "\n\n";
        let messages = faults.into_iter().map(render).collect::<String>() + &omission(path, omitted);
        Self {
            status: if messages.is_empty() { Status::Good } else { Status::FaultyInput },
            result: Vec::new(),
            messages,
        }
    }
}

/// The line that counts the faults which are not shown.
pub fn omission(path: &str, omitted: usize) -> String {
    if omitted == 0 { String::new() } else { format!("{path}: {} not shown\n", counted(omitted, "more error")) }
}
