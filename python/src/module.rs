//! The Python class `Module`: its properties, its checks, and the passes that return a new module.

use std::collections::{BTreeMap, HashSet};
use std::str::FromStr;
use std::sync::Arc;

use ptx_instr::ast::Name;
use ptx_instr::check::Mode;
use ptx_instr::diagnostic::Warnings;
use ptx_instr::edit::{Choice, DeadCodeOptions, Linked, MeaningChange};
use ptx_instr::names::{self, Index};
use ptx_instr::{PtxParseError, PtxUnparser, Spanned, figures};
use pyo3::exceptions::{PyLookupError, PyValueError};
use pyo3::prelude::*;

use crate::arguments::{self, Several, not_one_of};
use crate::document::Document;
use crate::failure::{Failure, warn};
use crate::function::Function;
use crate::instruction::Listed;
use crate::lint;
use crate::record::{self, Record, each, record};

/// A PTX module, from `parse`, `load` or `from_json`.
///
/// `str()` gives its text with every edit, and all else as it was written. `bytes()` also keeps comments that are not
/// UTF-8. The methods that end in "ed" return a new module, and leave this one and its handles as they are.
#[pyclass(frozen, module = "ptx_instr")]
pub struct Module(pub Arc<Document>, Linked);

impl From<Document> for Module {
    fn from(document: Document) -> Self {
        Self(Arc::new(document), Linked::default())
    }
}

impl Module {
    fn handles(&self) -> impl Iterator<Item = Function> {
        (0..self.0.definitions.len()).map(|index| Function::new(&self.0, index))
    }

    /// The function whose name fits `wanted` best, among those for which `is_offered` holds.
    fn choose(&self, py: Python<'_>, is_offered: fn(&Function) -> bool, wanted: &str) -> PyResult<Function> {
        let chosen = py.detach(|| {
            let index = self.0.names.get_or_init(|| Index::new(self.0.definitions.iter().map(|it| it.name.as_str())));
            let likely = index.candidates(wanted).iter().map(|&index| Function::new(&self.0, index));
            let choose = |among: &mut dyn Iterator<Item = Function>| {
                names::choose(among.filter(is_offered), wanted, Function::name)
            };
            choose(&mut { likely }).or_else(|_| choose(&mut self.handles()))
        });
        chosen.map_err(|error| PyLookupError::new_err(error.in_file(&self.0.name).to_string()))
    }

    fn matching(&self, py: Python<'_>, pattern: Option<&str>) -> PyResult<Vec<Listed>> {
        let found = py.detach(|| self.0.find(0..self.0.definitions.len(), pattern))?;
        let mut instructions = Vec::with_capacity(found.iter().map(Vec::len).sum());
        self.handles().zip(found).for_each(|(function, ids)| instructions.append(&mut function.handles(ids)));
        Ok(instructions)
    }

    /// A new module: a copy of this one after `pass`. It is parsed again, so that its line numbers are those of
    /// `str()`.
    fn derive(
        &self,
        py: Python<'_>,
        pass: impl FnOnce(&mut ptx_instr::Module) -> Result<(), Failure> + Send,
    ) -> PyResult<Self> {
        let derive = || {
            let mut tree = self.0.tree().clone();
            pass(&mut tree)?;
            Document::parse(tree.to_bytes(), &self.0.name, &self.0.spec, true)
        };
        Ok(py.detach(derive)?.into())
    }

    fn warn_of(&self, py: Python<'_>, changes: &[MeaningChange]) -> PyResult<()> {
        changes.iter().try_for_each(|it| warn(py, &format!("{} may behave differently, since {it}", self.0.name)))
    }

    /// Warns of the kernels and variables that linking has renamed. The host cannot look up a device function.
    fn warn_of_renames(&self, py: Python<'_>) -> PyResult<()> {
        const SHOWN: usize = 5;
        let device_functions: HashSet<_> =
            self.0.definitions.iter().filter(|it| !it.is_kernel).map(|it| &it.name).collect();
        let renames = self.1.renamed_here.iter().chain(&self.1.renamed_there);
        let mut renames: Vec<_> = renames.filter(|(_, new)| !device_functions.contains(new)).collect();
        // Compilers start the names of their own constants with `$` or `__`, and those matter least.
        renames.sort_by_key(|(old, _)| old.starts_with('$') || old.starts_with("__"));
        if renames.is_empty() {
            return Ok(());
        }
        let shown: Vec<_> = renames.iter().take(SHOWN).map(|(old, new)| format!("`{old}` to `{new}`")).collect();
        let more = if renames.len() > SHOWN { format!(" and {} more", renames.len() - SHOWN) } else { String::new() };
        warn(py, &format!("linking renamed {}{more}; see `renamed_here` and `renamed_there`", shown.join(", ")))
    }
}

fn by_old_name(renames: &[(Name, Name)]) -> BTreeMap<&str, &str> {
    renames.iter().map(|(old, new)| (old.as_str(), new.as_str())).collect()
}

#[pymethods]
impl Module {
    /// Its name in diagnostics: a file, or a module in a binary, as in `libfoo.so#3(sm_90)`.
    #[getter]
    fn name(&self) -> &str {
        &self.0.name
    }

    /// Its `.version`, such as "8.7".
    #[getter]
    fn version(&self) -> Option<String> {
        self.0.version.map(|version| version.to_string())
    }

    /// The architecture in its `.target`, such as "sm_90a".
    #[getter]
    fn target(&self) -> Option<String> {
        self.0.target.map(|target| target.to_string())
    }

    /// The syntax errors that lenient parsing went past.
    #[getter]
    fn diagnostics<'py>(&self, py: Python<'py>) -> PyResult<Vec<Bound<'py, PyAny>>> {
        each(&self.0.diagnostics, |it| record::diagnostic(py, &self.0.name, it))
    }

    /// In the result of `a.linked(b)`, the new name of each private name of `a` that was renamed. Otherwise empty.
    #[getter]
    fn renamed_here(&self) -> BTreeMap<&str, &str> {
        by_old_name(&self.1.renamed_here)
    }

    /// As `renamed_here`, for the names of `b`.
    #[getter]
    fn renamed_there(&self) -> BTreeMap<&str, &str> {
        by_old_name(&self.1.renamed_there)
    }

    /// The kernels, in the order of the text.
    #[getter]
    fn kernels(&self) -> Vec<Function> {
        self.handles().filter(Function::is_kernel).collect()
    }

    /// The kernels and device functions that have a body.
    #[getter]
    fn functions(&self) -> Vec<Function> {
        self.handles().collect()
    }

    /// The variables, textures, samplers and surfaces at module scope.
    #[getter]
    fn variables<'py>(&self, py: Python<'py>) -> PyResult<Vec<Bound<'py, PyAny>>> {
        each(py.detach(|| figures::variables(&self.0.tree())), |it| {
            let line = self.0.lock_attached(py).line(it.span);
            record!(py, Variable {
                name: it.name.as_str(),
                demangled: names::demangle(&it.name).unwrap_or_else(|| it.name.to_string()),
                count: it.count,
                space: it.space.as_str().trim_start_matches('.'),
                type: &it.ty,
                size: it.size,
                align: it.align,
                linkage: it.linkage.map(|linkage| linkage.as_str().trim_start_matches('.')),
                is_managed: it.is_managed,
                is_initialized: it.is_initialized,
                line: line,
            })
        })
    }

    /// The instructions of all functions.
    #[getter]
    fn instructions(&self, py: Python<'_>) -> PyResult<Vec<Listed>> {
        self.matching(py, None)
    }

    /// The kernel with this name, mangled or not, or with a unique part of it. Raises `LookupError` with the choices.
    fn kernel(&self, py: Python<'_>, name: &str) -> PyResult<Function> {
        self.choose(py, Function::is_kernel, name)
    }

    /// As `kernel`, among device functions too.
    fn function(&self, py: Python<'_>, name: &str) -> PyResult<Function> {
        self.choose(py, |_| true, name)
    }

    /// The instructions of all functions that a pattern matches. See `Function.find`.
    fn find(&self, py: Python<'_>, pattern: &str) -> PyResult<Vec<Listed>> {
        self.matching(py, Some(pattern))
    }

    /// The errors for which ptxas would refuse it, and the warnings that mean wrong code. The list is empty if all is
    /// well.
    ///
    /// `target` and `version` ask about another header. `mode` is "whole-program" or "relocatable", to add what only
    /// that mode of ptxas refuses. `warn` adds warnings and `allow` takes them away: by name, or "wrong-code", or
    /// "all".
    #[pyo3(signature = (*, target=None, version=None, mode=None, warn=None, allow=None))]
    fn check<'py>(
        &self,
        py: Python<'py>,
        target: Option<&str>,
        version: Option<&str>,
        mode: Option<&str>,
        warn: Several<'_, '_>,
        allow: Several<'_, '_>,
    ) -> PyResult<Vec<Bound<'py, PyAny>>> {
        let mut options = arguments::options(target, version, arguments::warnings(Warnings::WRONG_CODE, warn, allow)?)?;
        options.mode = match mode {
            None => None,
            Some("whole-program") => Some(Mode::WholeProgram),
            Some("relocatable") => Some(Mode::Relocatable),
            Some(other) => return Err(not_one_of("mode", other, ["whole-program", "relocatable"])),
        };
        let found = py.detach(|| self.0.tree().check_with(options));
        let mut diagnostics: Vec<_> = self.0.diagnostics.iter().chain(&found).collect();
        diagnostics.sort_by_key(|it| it.span().range().start);
        each(diagnostics, |it| record::diagnostic(py, &self.0.name, it))
    }

    /// Races, missing waits and other bugs that assemble, with the kernels that could be analysed only in part.
    ///
    /// `block` is the block size of kernels without `.reqntid`. `kernel` chooses one kernel, as the method `kernel`
    /// does. `warn` and `allow` are those of `check`.
    #[pyo3(signature = (*, block=None, kernel=None, warn=None, allow=None))]
    fn lint<'py>(
        &self,
        py: Python<'py>,
        block: Option<lint::Block>,
        kernel: Option<&str>,
        warn: Several<'_, '_>,
        allow: Several<'_, '_>,
    ) -> Record<'py> {
        let kernel = kernel.map(|name| self.kernel(py, name)).transpose()?.map(|kernel| kernel.name().to_string());
        lint::lint(py, &self.0, block, kernel, arguments::warnings(Warnings::LINTS, warn, allow)?)
    }

    /// The lowest version and target under which it is valid.
    fn requirements<'py>(&self, py: Python<'py>) -> Record<'py> {
        let needs = py.detach(|| self.0.tree().requirements());
        record!(py, Requirements { version: needs.version.to_string(), target: needs.target.map(|it| it.to_string()) })
    }

    /// Its text from the tree alone, without the source's comments and layout.
    fn to_ptx(&self, py: Python<'_>) -> String {
        py.detach(|| self.0.tree().to_ptx())
    }

    /// Its tree as JSON text, which `from_json` and `ptxtool emit` read.
    fn to_json(&self, py: Python<'_>) -> String {
        py.detach(|| ptx_instr::json::to_string(&self.0.tree()))
    }

    /// Declares a variable at module scope, such as ".global .u64 count;".
    ///
    /// Returns its name, which has a number added if the name in the text is taken.
    fn declare(&self, py: Python<'_>, declaration: &str) -> PyResult<String> {
        Ok(py.detach(|| self.0.lock().declare_in_module(declaration))?.to_string())
    }

    /// A module with the same text, which can be edited independently of this one.
    fn copy(&self, py: Python<'_>) -> PyResult<Self> {
        self.derive(py, |_| Ok(()))
    }

    /// A module of one kernel and all that it refers to. The kernel is chosen as by `kernel`.
    fn extracted(&self, py: Python<'_>, kernel: &str) -> PyResult<Self> {
        let kernel = self.kernel(py, kernel)?;
        let extract = || {
            let tree = self.0.lock().extract(kernel.name())?;
            Document::parse(tree.to_bytes(), &self.0.name, &self.0.spec, true)
        };
        Ok(py.detach(extract)?.into())
    }

    /// A module without debug information, and with `dead_code` without the code that no kernel needs.
    ///
    /// Variables and textures stay, since the host can look them up by name. `unused_variables` lets `dead_code` remove
    /// those of them that no kernel needs and that are not exported.
    #[pyo3(signature = (*, dead_code=false, unused_variables=false))]
    fn stripped(&self, py: Python<'_>, dead_code: bool, unused_variables: bool) -> PyResult<Self> {
        if unused_variables && !dead_code {
            return Err(PyValueError::new_err("`unused_variables` needs `dead_code=True`"));
        }
        self.derive(py, |tree| {
            tree.strip_debug();
            if dead_code {
                let mut options = DeadCodeOptions::default();
                options.unused_variables = unused_variables;
                tree.remove_dead_code_with(options, |_| false);
            }
            Ok(())
        })
    }

    /// A module with another header. Each part can be "lowest"; with neither, the version becomes the lowest.
    ///
    /// Raises `EditError`, with the diagnostics, if the module would not be valid. "lowest" stops where the meaning of
    /// the code would change, as it does below sm_70. A named version or target beyond such a point gives a warning.
    #[pyo3(signature = (*, target=None, version=None))]
    fn retargeted(&self, py: Python<'_>, target: Option<&str>, version: Option<&str>) -> PyResult<Self> {
        let version = version.or(target.is_none().then_some("lowest"));
        let (version, target) = (choice(version)?, choice(target)?);
        let mut changes = Vec::new();
        let module = self.derive(py, |tree| {
            let outcome = tree.retarget(version, target);
            changes = outcome.map_err(|error| Failure::invalid_result(&self.0.name, error.diagnostics()))?;
            Ok(())
        })?;
        self.warn_of(py, &changes)?;
        Ok(module)
    }

    /// A module of this one and `other`, with `.extern` names resolved and clashing private names renamed.
    ///
    /// The result has the new names in `renamed_here` and `renamed_there`. There is a warning if a kernel or variable
    /// is among them, if the higher header changes the meaning of code, or if the DWARF sections of one module are left
    /// out.
    fn linked(&self, py: Python<'_>, other: &Self) -> PyResult<Self> {
        let mut report = Linked::default();
        let Self(document, _) = self.derive(py, |tree| {
            report = tree.link(&other.0.tree())?;
            Ok(())
        })?;
        let linked = Self(document, report);
        linked.warn_of_renames(py)?;
        linked.warn_of(py, &linked.1.meaning_changes)?;
        if linked.1.dropped_dwarf {
            warn(py, "DWARF sections cannot be merged, so one of the modules keeps only its line information")?;
        }
        Ok(linked)
    }

    /// A module in which each direct call of a device function is replaced by its body. `function` chooses it by name.
    fn inlined(&self, py: Python<'_>, function: &str) -> PyResult<Self> {
        let function = self.function(py, function)?;
        self.derive(py, |tree| Ok(tree.inline(function.name()).map(drop)?))
    }

    fn __copy__(&self, py: Python<'_>) -> PyResult<Self> {
        self.copy(py)
    }

    #[pyo3(signature = (_memo, /))]
    fn __deepcopy__(&self, py: Python<'_>, _memo: &Bound<'_, PyAny>) -> PyResult<Self> {
        self.copy(py)
    }

    fn __str__(&self, py: Python<'_>) -> String {
        py.detach(|| self.0.tree().to_string())
    }

    /// Its text, with the original bytes of all that is unchanged.
    fn __bytes__(&self, py: Python<'_>) -> Vec<u8> {
        py.detach(|| self.0.tree().to_bytes())
    }

    fn __repr__(&self) -> String {
        let [version, target] = [self.version(), self.target()].map(|part| part.unwrap_or("?".into()));
        format!("<Module {}: version={version}, target={target}, kernels={}>", self.0.name, self.kernels().len())
    }
}

fn choice<T: FromStr<Err: Into<PtxParseError>>>(word: Option<&str>) -> PyResult<Choice<T>> {
    match word {
        None => Ok(Choice::Keep),
        Some("lowest") => Ok(Choice::Lowest),
        Some(word) => arguments::word(word).map(Choice::Exactly),
    }
}
