//! `check_asm` and `check_cpp`, the Python functions over [`ptx_instr::asm`].

#![allow(clippy::too_many_arguments, reason = "they are Python's keyword arguments")]

use std::path::Path;

use ptx_instr::asm::{self, Report, Template};
use ptx_instr::diagnostic::Warnings;
use pyo3::exceptions::PyValueError;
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

/// Checks the `asm` statements of a C++ or CUDA file, as `ptxtool check kernel.cu` does.
///
/// `text` is the source as `str` or `bytes`, or the `pathlib.Path` of its file. `name` stands for the file in
/// diagnostics.
#[pyfunction]
#[pyo3(signature = (text, *, target=None, version=None, warn=None, allow=None, spec=None, name=None))]
pub fn check_cpp<'py>(
    text: &Bound<'py, PyAny>,
    target: Option<&str>,
    version: Option<&str>,
    warn: Several<'_, '_>,
    allow: Several<'_, '_>,
    spec: Several<'_, '_>,
    name: Option<&str>,
) -> Record<'py> {
    let py = text.py();
    let options = arguments::options(target, version, arguments::warnings(Warnings::WRONG_CODE, warn, allow)?)?;
    let (file, source) = if arguments::is_path(text)? {
        arguments::read_file(text)?
    } else {
        let source = arguments::text(text)?;
        refuse_file_name(&source)?;
        ("<input>".into(), source.into_owned())
    };
    let spec = arguments::spec(py, spec)?;
    report(py, name.unwrap_or(&file), &py.detach(|| asm::check_cpp(spec.source(source), options)))
}

/// Refuses a string that looks like a path. A file's name has no `asm` statements, so as source text it would always
/// pass.
fn refuse_file_name(source: &[u8]) -> PyResult<()> {
    let Ok(text) = str::from_utf8(source) else { return Ok(()) };
    let path = Path::new(text);
    let may_be_code = text.contains(['\n', ';', '{', '#']);
    if !may_be_code && asm::is_cpp_path(path) || path.exists() {
        return Err(PyValueError::new_err(format!(
            "{text:?} is a path, not source text; pass `pathlib.Path({text:?})`"
        )));
    }
    Ok(())
}

fn report<'py>(py: Python<'py>, file: &str, report: &Report) -> Record<'py> {
    let diagnostics = each(&report.faults, |it| record::diagnostic(py, file, it))?;
    let skipped = each(&report.skipped, |it| {
        record!(py, Skipped { line: it.location().line(), column: it.location().column(), reason: it.reason() })
    })?;
    record!(py, AsmReport { faults: diagnostics, checked: report.checked, skipped: skipped })
}
