//! The Python functions that read PTX: `parse`, `from_json`, `format`, `load` and `iter_load`.

use std::collections::VecDeque;
use std::path::{Path, PathBuf};
use std::sync::{Mutex, MutexGuard};

use ptx_instr::load::{Error, ErrorKind, File, ModuleSource, Selection, ptx_files};
use ptx_instr::spec::Spec;
use pyo3::exceptions::{PyOSError, PyValueError};
use pyo3::prelude::*;
use pyo3::types::{PyBytes, PyString};

use crate::arguments::{self, Several};
use crate::document::Document;
use crate::failure::Failure;
use crate::module::Module;

/// Parses a module from `str` or `bytes`. An invalid text raises `ParseError`.
///
/// `spec` adds instructions: blocks of Syntax lines as the manual has them, or `pathlib.Path`s of such files or of
/// folders of them.
/// With `lenient`, an invalid statement is kept as text, and listed in `Module.diagnostics`.
/// `name` stands for the file in diagnostics.
#[pyfunction]
#[pyo3(signature = (text, *, spec=None, lenient=false, name="<input>"))]
pub fn parse(text: &Bound<'_, PyAny>, spec: Several<'_, '_>, lenient: bool, name: &str) -> PyResult<Module> {
    let py = text.py();
    let (text, spec) = (arguments::text(text)?, arguments::spec(py, spec)?);
    Ok(py.detach(|| Document::parse(text.into_owned(), name, &spec, lenient))?.into())
}

/// Reads the stored form that `Module.to_json` and `ptxtool ast --format json` write.
#[pyfunction]
#[pyo3(signature = (text, *, spec=None, name="<input>"))]
pub fn from_json(text: &Bound<'_, PyAny>, spec: Several<'_, '_>, name: &str) -> PyResult<Module> {
    let py = text.py();
    let (text, spec) = (arguments::text(text)?, arguments::spec(py, spec)?);
    let read = || {
        let ptx = ptx_instr::json::from_slice(&text, &spec).map(|tree| tree.to_bytes());
        Document::parse(ptx.map_err(|reason| Failure::unreadable(format!("{name}: {reason}")))?, name, &spec, true)
    };
    Ok(py.detach(read)?.into())
}

/// Lays a module's text out with aligned operands, and keeps every comment. `str` gives `str`, and `bytes` `bytes`.
#[pyfunction]
#[pyo3(signature = (text, *, spec=None))]
pub fn format<'py>(text: &Bound<'py, PyAny>, spec: Several<'_, '_>) -> PyResult<Bound<'py, PyAny>> {
    let py = text.py();
    let (bytes, spec) = (arguments::text(text)?, arguments::spec(py, spec)?);
    let formatted =
        py.detach(|| ptx_instr::format(spec.source(&bytes))).map_err(|it| Failure::parse("<input>", &it))?;
    if text.is_instance_of::<PyString>() {
        Ok(PyString::from_bytes(py, &formatted)?.into_any())
    } else {
        Ok(PyBytes::new(py, &formatted).into_any())
    }
}

/// The modules of a PTX file, library, executable, fatbin, static archive or `cuobjdump -ptx` listing.
///
/// A folder stands for its `*.ptx` files at any depth, sorted by name. Among those, `arch` need fit only one.
///
/// `arch` keeps those for one target, such as "sm_90", or for several. `unlinked` adds the modules that went into
/// device linking. A file that is damaged, has no PTX or has none for `arch` raises `BinaryError`; with `lenient` it
/// gives a warning, and the modules that can be read.
///
/// All modules are in memory at once, so prefer `iter_load` for a large library.
#[pyfunction]
#[pyo3(signature = (path, *, arch=None, unlinked=false, spec=None, lenient=false))]
pub fn load(
    path: &Bound<'_, PyAny>,
    arch: Several<'_, '_>,
    unlinked: bool,
    spec: Several<'_, '_>,
    lenient: bool,
) -> PyResult<Vec<Module>> {
    let loader = iter_load(path, arch, unlinked, spec, lenient)?;
    let mut modules = Vec::new();
    while let Some(module) = loader.__next__(path.py())? {
        path.py().check_signals()?;
        modules.push(module);
    }
    Ok(modules)
}

/// As `load`, but reads and parses each module when it is asked for.
#[pyfunction]
#[pyo3(signature = (path, *, arch=None, unlinked=false, spec=None, lenient=false))]
pub fn iter_load(
    path: &Bound<'_, PyAny>,
    arch: Several<'_, '_>,
    unlinked: bool,
    spec: Several<'_, '_>,
    lenient: bool,
) -> PyResult<Loader> {
    let py = path.py();
    let file: PathBuf = path.extract()?;
    if !file.exists() {
        // Opening the path in Python raises the usual exception, with its error number and file name.
        py.import("io")?.call_method1("FileIO", (path,))?;
    }
    let mut selection = Selection::default();
    selection.unlinked = unlinked;
    for target in arguments::names(arch)? {
        selection.targets.push(target.parse().map_err(|error| PyValueError::new_err(format!("{error}")))?);
    }
    let spec = arguments::spec(py, spec)?;
    let pending = py.detach(|| -> PyResult<_> {
        if !file.is_dir() {
            return Ok(Pending { modules: modules_of(&file, &selection), ..Pending::default() });
        }
        let files = arguments::in_folder(&file, ptx_files(&file))?.into();
        let nothing_chosen = Some(format!("{} has nothing for {selection}", file.display()));
        Ok(Pending { files, nothing_chosen, ..Pending::default() })
    })?;
    Ok(Loader { pending: Mutex::new(pending), selection, spec, lenient })
}

/// A file's modules, and then its errors, so that those hide no module that can be read.
fn modules_of(path: &Path, selection: &Selection) -> VecDeque<Result<ModuleSource, Error>> {
    match File::open(path, selection) {
        Ok(file) => {
            let errors = file.errors().to_vec();
            file.into_modules().into_iter().map(Ok).chain(errors.into_iter().map(Err)).collect()
        }
        Err(error) => VecDeque::from([Err(error)]),
    }
}

/// The iterator of `iter_load`.
#[pyclass(frozen, module = "ptx_instr")]
pub struct Loader {
    pending: Mutex<Pending>,
    selection: Selection,
    spec: Spec,
    lenient: bool,
}

/// What a [`Loader`] has not read yet.
#[derive(Default)]
struct Pending {
    /// The rest of the current file.
    modules: VecDeque<Result<ModuleSource, Error>>,
    /// The files of a folder that have not been opened.
    files: VecDeque<PathBuf>,
    /// For a folder, the error to give at the end, until one of its files has something for the selection.
    nothing_chosen: Option<String>,
}

impl Loader {
    /// Takes the lock, on a thread that is detached from the interpreter.
    fn pending(&self) -> MutexGuard<'_, Pending> {
        self.pending.lock().expect("listing modules does not panic")
    }

    fn take(&self) -> Option<Result<ModuleSource, Error>> {
        let mut pending = self.pending();
        while pending.modules.is_empty() {
            pending.modules = modules_of(&pending.files.pop_front()?, &self.selection);
            pending.modules.retain(|it| !it.as_ref().is_err_and(|error| error.kind() == ErrorKind::NothingSelected));
        }
        pending.nothing_chosen = None;
        pending.modules.pop_front()
    }

    /// Raises `BinaryError`, or only warns if the loader is lenient.
    fn complain(&self, py: Python<'_>, message: impl ToString) -> PyResult<()> {
        let failure = Failure::binary(message);
        if self.lenient { failure.warn(py) } else { Err(failure.into()) }
    }
}

#[pymethods]
impl Loader {
    fn __iter__(this: Py<Self>) -> Py<Self> {
        this
    }

    fn __next__(&self, py: Python<'_>) -> PyResult<Option<Module>> {
        while let Some(next) = py.detach(|| self.take()) {
            let parse = |source: ModuleSource| {
                let name = source.name().to_owned();
                source.into_text().map(|text| Document::parse(text, &name, &self.spec, self.lenient))
            };
            match py.detach(|| next.and_then(parse)) {
                Ok(document) => return Ok(Some(document?.into())),
                Err(error) if matches!(error.kind(), ErrorKind::Io(_)) => {
                    return Err(PyOSError::new_err(error.to_string()));
                }
                Err(error) => self.complain(py, error)?,
            }
        }
        if let Some(message) = py.detach(|| self.pending().nothing_chosen.take()) {
            self.complain(py, message)?;
        }
        Ok(None)
    }
}
