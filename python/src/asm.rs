//! Inline assembly.

#![allow(clippy::too_many_arguments, reason = "they are Python's keyword arguments")]

use ptx_instr::asm::{self, Report, Template};
use ptx_instr::diagnostic::Warnings;
use pyo3::prelude::*;
use pyo3::types::PyMapping;

use crate::arguments::{self, Several, not_one_of};
use crate::record::{self, Record, each, record};

/// Checks one statement of inline assembly, such as `check_asm("add.u32 $0, $1, 1;", "=r,r")`.
///
/// `spelling` is "llvm" for `$0`, as in Triton and Numba, or "gcc" for `%0`. `constants` gives the values of `n`
/// operands, by their numbers. The warnings that mean wrong code are given; see `Module.check` for `warn` and `allow`.
#[pyfunction]
#[pyo3(signature = (
    template, constraints="", *,
    spelling="llvm", volatile=false, constants=None, target=None, version=None, warn=None, allow=None, spec=None,
))]
pub fn check_asm<'py>(
    py: Python<'py>,
    template: &str,
    constraints: &str,
    spelling: &str,
    volatile: bool,
    constants: Option<&Bound<'_, PyMapping>>,
    target: Option<&str>,
    version: Option<&str>,
    warn: Several<'_, '_>,
    allow: Several<'_, '_>,
    spec: Several<'_, '_>,
) -> Record<'py> {
    let options = arguments::options(target, version, arguments::warnings(Warnings::WRONG_CODE, warn, allow)?)?;
    let source = arguments::spec(py, spec)?.source(template);
    let mut template = match spelling {
        "llvm" => Template::llvm(source, constraints),
        "gcc" => Template::gcc(source, constraints),
        other => return Err(not_one_of("spelling", other, ["llvm", "gcc"])),
    };
    for (operand, value) in arguments::pairs(constants)? {
        template = template.constant(operand, value);
    }
    report(py, "<template>", &py.detach(|| asm::check(&template.volatile(volatile), options)))
}

/// Checks the `asm` statements in the text of a C++ or CUDA file, as `ptxtool check kernel.cu` does.
#[pyfunction]
#[pyo3(signature = (text, *, target=None, version=None, warn=None, allow=None, spec=None, name="<input>"))]
pub fn check_cpp<'py>(
    text: &Bound<'py, PyAny>,
    target: Option<&str>,
    version: Option<&str>,
    warn: Several<'_, '_>,
    allow: Several<'_, '_>,
    spec: Several<'_, '_>,
    name: &str,
) -> Record<'py> {
    let py = text.py();
    let options = arguments::options(target, version, arguments::warnings(Warnings::WRONG_CODE, warn, allow)?)?;
    let (text, spec) = (arguments::text(text)?, arguments::spec(py, spec)?);
    report(py, name, &py.detach(|| asm::check_cpp(spec.source(&text), options)))
}

fn report<'py>(py: Python<'py>, file: &str, report: &Report) -> Record<'py> {
    let faults = each(&report.faults, |fault| record::diagnostic(py, file, fault))?;
    let skipped = each(&report.skipped, |it| {
        record!(py, Skipped { line: it.location().line(), column: it.location().column(), reason: it.reason() })
    })?;
    record!(py, AsmReport { faults: faults, checked: report.checked, skipped: skipped })
}
