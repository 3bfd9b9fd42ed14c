//! Builds instances of the dataclasses in `_records.py`, which are the plain results that Python code gets.

use ptx_instr::Spanned;
use ptx_instr::diagnostic::Diagnostic;
use ptx_instr::figures::SourceLine;
use pyo3::prelude::*;

pub type Record<'py> = PyResult<Bound<'py, PyAny>>;

/// `record!(py, Class { field: value })` is Python's `Class(field=value)`.
macro_rules! record {
    ($py:expr, $class:ident { $($field:ident: $value:expr),+ $(,)? }) => {{
        static CLASS: pyo3::sync::PyOnceLock<Py<pyo3::types::PyType>> = pyo3::sync::PyOnceLock::new();
        let fields = pyo3::types::PyDict::new($py);
        $(fields.set_item(pyo3::intern!($py, stringify!($field)), $value)?;)+
        CLASS.import($py, "ptx_instr._records", stringify!($class))?.call((), Some(&fields))
    }};
}
pub(crate) use record;

/// A record for each of `values`.
pub fn each<'py, T>(
    values: impl IntoIterator<Item = T>,
    convert: impl FnMut(T) -> Record<'py>,
) -> PyResult<Vec<Bound<'py, PyAny>>> {
    values.into_iter().map(convert).collect()
}

pub fn diagnostic<'py>(py: Python<'py>, file: &str, diagnostic: &Diagnostic) -> Record<'py> {
    let place = Some(diagnostic.location()).filter(|place| place.span() != Default::default());
    record!(
        py,
        Diagnostic {
            file: file,
            line: place.map(|place| place.line()),
            column: place.map(|place| place.column()),
            severity: diagnostic.severity().as_str(),
            code: diagnostic.code().as_str(),
            message: diagnostic.message(),
            note: diagnostic.note(),
            help: diagnostic.help(),
            text: diagnostic.render(file),
        }
    )
}

pub fn source_line<'py>(py: Python<'py>, source: Option<&SourceLine>) -> Record<'py> {
    let Some(source) = source else { return Ok(py.None().into_bound(py)) };
    let call = source_line(py, source.inlined_at.as_deref())?;
    record!(py, SourceLine { file: &source.file, line: source.line, inlined_at: call })
}
