//! Errors that can be made without the interpreter, and the exceptions of `_errors.py` that they become.

use std::ffi::CString;

use ptx_instr::PtxParseError;
use ptx_instr::diagnostic::{Diagnostic, Diagnostics};
use ptx_instr::edit::{EditError, EditErrorKind};
use ptx_instr::spec::SpecError;
use pyo3::exceptions::PyUserWarning;
use pyo3::prelude::*;

use crate::record::{self, each};

/// What diagnostics call the text of an edit.
const CODE: &str = "<code>";

pub struct Failure {
    class: &'static str,
    message: String,
    /// Each with the name of its file.
    diagnostics: Vec<(String, Diagnostic)>,
}

impl Failure {
    fn plain(class: &'static str, message: impl ToString) -> Self {
        Self { class, message: message.to_string(), diagnostics: Vec::new() }
    }

    fn of_diagnostics(class: &'static str, file: &str, diagnostics: &Diagnostics) -> Self {
        let grouped = diagnostics.grouped();
        let mut shown: Vec<_> = grouped.iter().map(|diagnostic| diagnostic.render(file)).collect();
        if grouped.omitted() > 0 {
            shown.push(format!("and {} more errors", grouped.omitted()));
        }
        let diagnostics = diagnostics.iter().map(|diagnostic| (file.to_owned(), diagnostic.clone())).collect();
        Self { class, message: shown.join("\n\n"), diagnostics }
    }

    pub fn parse(file: &str, error: &PtxParseError) -> Self {
        Self::of_diagnostics("ParseError", file, error.diagnostics())
    }

    /// A module whose names cannot be resolved.
    pub fn unresolved(file: &str, error: Diagnostic) -> Self {
        Self::of_diagnostics("Error", file, &error.into())
    }

    pub fn code(error: &PtxParseError) -> Self {
        Self::parse(CODE, error)
    }

    pub fn unreadable(message: impl ToString) -> Self {
        Self::plain("ParseError", message)
    }

    pub fn binary(message: impl ToString) -> Self {
        Self::plain("BinaryError", message)
    }

    pub fn edit(message: impl ToString) -> Self {
        Self::plain("EditError", message)
    }

    /// An edit that would leave the module with these diagnostics.
    pub fn invalid_result(file: &str, diagnostics: &Diagnostics) -> Self {
        Self::of_diagnostics("EditError", file, diagnostics)
    }

    pub fn stale() -> Self {
        Self::plain("StaleHandleError", "this instruction has been removed or replaced; `find` gives what is there now")
    }

    /// Gives a Python warning in the place of the exception.
    pub fn warn(&self, py: Python<'_>) -> PyResult<()> {
        warn(py, &self.message)
    }
}

pub fn warn(py: Python<'_>, message: &str) -> PyResult<()> {
    PyErr::warn(py, &py.get_type::<PyUserWarning>(), &CString::new(message)?, 1)
}

impl From<EditError> for Failure {
    fn from(error: EditError) -> Self {
        match error.kind() {
            EditErrorKind::Parse => Self::of_diagnostics("ParseError", CODE, error.diagnostics()),
            _ => Self::edit(&error),
        }
    }
}

impl From<SpecError> for Failure {
    fn from(error: SpecError) -> Self {
        let diagnostics = error.diagnostics().iter().map(|it| (it.block.clone(), it.diagnostic.clone())).collect();
        Self { class: "SpecError", message: error.to_string(), diagnostics }
    }
}

impl From<Failure> for PyErr {
    fn from(failure: Failure) -> Self {
        let exception = |py: Python<'_>| {
            let diagnostics =
                each(&failure.diagnostics, |(file, diagnostic)| record::diagnostic(py, file, diagnostic))?;
            let class = py.import("ptx_instr._errors")?.getattr(failure.class)?;
            class.call1((&failure.message, diagnostics)).map(PyErr::from_value)
        };
        Python::attach(exception).unwrap_or_else(|error| error)
    }
}
