//! Builds instances of the dataclasses in `_records.py`, which are the plain results that Python code gets.

use ptx_instr::Spanned;
use ptx_instr::diagnostic::Diagnostic;
use ptx_instr::figures::SourceLine;
use pyo3::ffi;
use pyo3::prelude::*;
use pyo3::types::{PyString, PyType};

pub type Record<'py> = PyResult<Bound<'py, PyAny>>;

/// `record!(py, Class { field: value })` is Python's `Class(field=value)`. Every field must be given.
macro_rules! record {
    ($py:expr, $class:ident { $($field:ident: $value:expr),+ $(,)? }) => {{
        static CLASS: pyo3::sync::PyOnceLock<Py<pyo3::types::PyType>> = pyo3::sync::PyOnceLock::new();
        let class = CLASS.import($py, "ptx_instr._records", stringify!($class))?;
        let fields = [$((pyo3::intern!($py, stringify!($field)), pyo3::IntoPyObjectExt::into_bound_py_any($value, $py)?)),+];
        $crate::record::instance(class, &fields)
    }};
}
pub(crate) use record;

/// Makes an instance of a frozen dataclass as its `__init__` would, but several times as fast, since no Python code
/// runs.
#[allow(unsafe_code)]
pub fn instance<'py>(class: &Bound<'py, PyType>, fields: &[(&Bound<'py, PyString>, Bound<'py, PyAny>)]) -> Record<'py> {
    let py = class.py();
    // SAFETY: all pointers are to live objects, and the thread is attached. The class derives from `object` alone, for
    // which these two calls are `object.__new__` and `object.__setattr__`.
    unsafe {
        let record = Bound::from_owned_ptr_or_err(py, ffi::PyType_GenericAlloc(class.as_type_ptr(), 0))?;
        for (name, value) in fields {
            if ffi::PyObject_GenericSetAttr(record.as_ptr(), name.as_ptr(), value.as_ptr()) != 0 {
                return Err(PyErr::fetch(py));
            }
        }
        Ok(record)
    }
}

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
            related_line: diagnostic.related().map(|place| place.line()),
        }
    )
}

pub fn source_line<'py>(py: Python<'py>, source: Option<&SourceLine>) -> Record<'py> {
    let Some(source) = source else { return Ok(py.None().into_bound(py)) };
    let call = source_line(py, source.inlined_at.as_deref())?;
    record!(py, SourceLine { file: &source.file, line: source.line, inlined_at: call })
}
