//! Converts and validates the Python arguments that several functions take: texts, paths, specs, targets and warnings.

use std::borrow::Cow;
use std::fmt::Display;
use std::io;
use std::path::{Path, PathBuf};
use std::str::FromStr;

use ptx_instr::check::Options;
use ptx_instr::diagnostic::Warnings;
use ptx_instr::spec::Spec;
use ptx_instr::{PtxParseError, load};
use pyo3::exceptions::{PyTypeError, PyValueError};
use pyo3::prelude::*;
use pyo3::types::{PyByteArray, PyBytes, PyMapping, PyString};

use crate::failure::{self, Failure};

/// An argument that is `None`, one value, or an iterable of them.
pub type Several<'a, 'py> = Option<&'a Bound<'py, PyAny>>;

/// The bytes of a `str`, `bytes` or `bytearray`.
pub fn text<'a>(text: &'a Bound<'_, PyAny>) -> PyResult<Cow<'a, [u8]>> {
    if let Ok(string) = text.cast::<PyString>() {
        Ok(string.to_str()?.as_bytes().into())
    } else if let Ok(bytes) = text.cast::<PyBytes>() {
        Ok(bytes.as_bytes().into())
    } else if let Ok(array) = text.cast::<PyByteArray>() {
        Ok(array.to_vec().into())
    } else {
        let hint = if is_path(text)? { "; read the file, or use `load`" } else { "" };
        Err(PyTypeError::new_err(format!("expected str or bytes, not {}{hint}", text.get_type().name()?)))
    }
}

pub fn is_path(value: &Bound<'_, PyAny>) -> PyResult<bool> {
    value.hasattr("__fspath__")
}

/// The name and the bytes of a file. Python reads it, so that a failure raises the usual exception.
pub fn read_file(path: &Bound<'_, PyAny>) -> PyResult<(String, Vec<u8>)> {
    let path = path.py().import("pathlib")?.call_method1("Path", (path,))?;
    Ok((path.to_string(), text(&path.call_method0("read_bytes")?)?.into_owned()))
}

/// The files of a folder, or the `OSError` that says why it has none.
pub fn in_folder(folder: &Path, files: io::Result<Vec<PathBuf>>) -> PyResult<Vec<PathBuf>> {
    Ok(files.map_err(|error| io::Error::new(error.kind(), format!("cannot read {}: {error}", folder.display())))?)
}

fn values<'py>(argument: Several<'_, 'py>) -> PyResult<Vec<Bound<'py, PyAny>>> {
    match argument {
        None => Ok(Vec::new()),
        Some(one) if one.is_instance_of::<PyString>() || is_path(one)? => Ok(vec![one.clone()]),
        Some(several) => several.try_iter()?.collect(),
    }
}

pub fn names(argument: Several<'_, '_>) -> PyResult<Vec<String>> {
    values(argument)?.iter().map(|name| name.extract()).collect()
}

/// Loads blocks of spec text. A `str` is the text itself, and a path names a file of it, or a folder of such files.
pub fn spec(py: Python<'_>, argument: Several<'_, '_>) -> PyResult<Spec> {
    let mut blocks: Vec<(String, String)> = Vec::new();
    for block in values(argument)? {
        if !is_path(&block)? {
            blocks.push((format!("<spec {}>", blocks.len() + 1), block.extract()?));
            continue;
        }
        let path: PathBuf = block.extract()?;
        for file in if path.is_dir() { in_folder(&path, load::spec_files(&path))? } else { vec![path] } {
            let (name, bytes) = read_file(&file.into_pyobject(py)?)?;
            blocks.push((name, encoding_rs::UTF_8.decode(&bytes).0.into_owned()));
        }
    }
    if blocks.is_empty() {
        return Ok(Spec::default());
    }
    let blocks = blocks.iter().map(|(name, text)| (name.as_str(), text.as_str()));
    let spec = py.detach(|| Spec::load(blocks)).map_err(Failure::from)?;
    for warning in spec.warnings() {
        failure::warn(py, &warning.diagnostic.render(&warning.block))?;
    }
    Ok(spec)
}

/// Parses a target, a version or a type, or raises `ValueError`.
pub fn word<T: FromStr<Err: Into<PtxParseError>>>(word: &str) -> PyResult<T> {
    word.parse().map_err(|error: T::Err| PyValueError::new_err(error.into().first().message().to_owned()))
}

pub fn not_one_of(parameter: &str, value: &str, choices: impl IntoIterator<Item = impl Display>) -> PyErr {
    let choices: Vec<_> = choices.into_iter().map(|choice| format!("'{choice}'")).collect();
    PyValueError::new_err(format!("`{parameter}` must be one of {}, not {value:?}", choices.join(", ")))
}

pub fn options(target: Option<&str>, version: Option<&str>, warnings: Warnings) -> PyResult<Options> {
    let mut options = Options::default();
    options.target = target.map(word).transpose()?;
    options.version = version.map(word).transpose()?;
    options.warnings = warnings;
    // The result is a Python list, which has no place for a count of omitted diagnostics.
    options.keep_all_faults = true;
    Ok(options)
}

/// The warnings of `usual`, with those that `warn` names, and without those that `allow` names.
pub fn warnings(usual: Warnings, warn: Several<'_, '_>, allow: Several<'_, '_>) -> PyResult<Warnings> {
    Ok(usual.adjusted(&warning_sets("warn", warn)?, &warning_sets("allow", allow)?))
}

fn warning_sets(parameter: &str, argument: Several<'_, '_>) -> PyResult<Vec<Warnings>> {
    let unknown = |name: &str| not_one_of(parameter, name, Warnings::named().map(|(known, _)| known));
    names(argument)?.iter().map(|name| Warnings::from_name(name).ok_or_else(|| unknown(name))).collect()
}

/// The keys and values of a mapping.
pub fn pairs<'py, K, V>(mapping: Option<&Bound<'py, PyMapping>>) -> PyResult<Vec<(K, V)>>
where
    K: FromPyObjectOwned<'py>,
    V: FromPyObjectOwned<'py>,
{
    mapping.map_or(Ok(Vec::new()), |mapping| mapping.items()?.extract())
}
