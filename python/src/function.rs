//! The Python class `Function`: a handle to a kernel or device function of a [`Document`].

use std::collections::BTreeMap;
use std::hash::{Hash, Hasher};
use std::sync::Arc;

use ptx_instr::ast::{Architecture, NodeId};
use ptx_instr::edit::Editor;
use ptx_instr::figures::KernelFigures;
use ptx_instr::names;
use pyo3::exceptions::PyValueError;
use pyo3::prelude::*;
use pyo3::types::{PyDict, PyIterator};

use crate::document::{Definition, Document};
use crate::flow::ControlFlow;
use crate::instruction::{Instruction, Listed};
use crate::record::{Record, each, record};
use crate::{arguments, figures};

/// A kernel or device function of a `Module`. Edits through it change that module.
///
/// A loop over it gives the instructions that it has when the loop begins.
#[pyclass(frozen, eq, hash, module = "ptx_instr")]
#[derive(Clone)]
pub struct Function {
    pub document: Arc<Document>,
    /// The function's index among the document's definitions.
    pub index: usize,
}

impl Function {
    pub fn new(document: &Arc<Document>, index: usize) -> Self {
        Self { document: document.clone(), index }
    }

    pub fn handles(&self, ids: impl IntoIterator<Item = NodeId>) -> Vec<Listed> {
        ids.into_iter().map(|id| Listed(Instruction::new(self.clone(), id))).collect()
    }

    fn definition(&self) -> &Definition {
        &self.document.definitions[self.index]
    }

    /// The parameters with their offsets on `gpu`, or else on the module's own target.
    fn parameters_on<'py>(&self, py: Python<'py>, gpu: Option<Architecture>) -> PyResult<Vec<Bound<'py, PyAny>>> {
        let parameters = py.detach(|| match gpu {
            Some(gpu) => self.document.lock().parameters_for(self.index, gpu),
            None => Ok(self.document.lock().parameters(self.index)),
        });
        each(
            &*parameters.map_err(PyValueError::new_err)?,
            |it| record!(py, Parameter { name: &it.name, type: &it.ty, offset: it.offset, size: it.size, align: it.align }),
        )
    }

    /// Raises `ValueError` for a device function, since only kernels have `what`.
    fn require_kernel(&self, what: &str) -> PyResult<()> {
        let message = || format!("`{}` is not a kernel, and only kernels have {what}", self.name());
        if self.is_kernel() { Ok(()) } else { Err(PyValueError::new_err(message())) }
    }

    fn kernel_figures(&self, py: Python<'_>) -> PyResult<Arc<KernelFigures>> {
        self.require_kernel("figures")?;
        Ok(py.detach(|| self.document.lock().figures(self.index)))
    }

    fn edit<T: Send>(
        &self,
        py: Python<'_>,
        plan: impl FnOnce(&ptx_instr::Function, &mut Editor<'_, ptx_instr::Inst>) -> T + Send,
    ) -> PyResult<T> {
        Ok(py.detach(|| self.document.lock().edit_function(self.index, plan))?)
    }

    fn matching(&self, py: Python<'_>, pattern: Option<&str>) -> PyResult<Vec<Listed>> {
        let found = py.detach(|| self.document.find(self.index..self.index + 1, pattern))?;
        Ok(self.handles(found.into_iter().flatten()))
    }
}

#[pymethods]
impl Function {
    /// Its name in the PTX.
    #[getter]
    pub fn name(&self) -> &str {
        &self.definition().name
    }

    /// Its signature in C++ or Rust, or else its name.
    #[getter]
    fn demangled(&self) -> String {
        names::demangle(self.name()).unwrap_or_else(|| self.name().into())
    }

    /// Its name for a table, without namespaces and parameters: "scale<half>".
    #[getter]
    fn short_name(&self) -> String {
        names::short_name(self.name())
    }

    /// Whether it is an `.entry`.
    #[getter]
    pub fn is_kernel(&self) -> bool {
        self.definition().is_kernel
    }

    /// Where it begins in the text that was parsed, from 1.
    #[getter]
    fn line(&self, py: Python<'_>) -> Option<usize> {
        self.document.lock_attached(py).line(self.definition().span)
    }

    /// Its parameters, and for a kernel their offsets on the module's own target.
    #[getter]
    fn parameters<'py>(&self, py: Python<'py>) -> PyResult<Vec<Bound<'py, PyAny>>> {
        self.parameters_on(py, None)
    }

    /// A kernel's parameters with their offsets on a GPU, such as "sm_90".
    ///
    /// The driver assembles PTX for the GPU that it finds. That can move a parameter which is aligned to more than 16
    /// bytes, such as a tensor map, and those after it.
    fn parameters_for<'py>(&self, py: Python<'py>, gpu: &str) -> PyResult<Vec<Bound<'py, PyAny>>> {
        self.require_kernel("offsets")?;
        self.parameters_on(py, Some(arguments::word(gpu)?))
    }

    /// The numbers of each directive that constrains a launch, by its name: `{"maxntid": [256, 1, 1]}`.
    #[getter]
    fn launch_bounds(&self, py: Python<'_>) -> BTreeMap<&'static str, Vec<u32>> {
        self.document.lock_attached(py).launch_bounds(self.index)
    }

    /// All its instructions, also those in nested blocks.
    #[getter]
    fn instructions(&self, py: Python<'_>) -> PyResult<Vec<Listed>> {
        self.matching(py, None)
    }

    /// The instructions of its own body that a pattern matches.
    ///
    /// A pattern is a mnemonic with any of its modifiers, in any order: "ld.global" finds `ld.volatile.global.v4.f32`.
    /// `*` stands for any part of a word, and ".f64" takes any opcode. A pattern that can never match, such as
    /// "st.lcoal", raises `ParseError`.
    fn find(&self, py: Python<'_>, pattern: &str) -> PyResult<Vec<Listed>> {
        self.matching(py, Some(pattern))
    }

    /// As `find`, among some of its instructions. Those that have been removed are left out.
    fn _find_among(
        &self,
        py: Python<'_>,
        instructions: Vec<PyRef<'_, Instruction>>,
        pattern: &str,
    ) -> PyResult<Vec<Listed>> {
        let ids = instructions.iter().map(|instruction| instruction.id).collect();
        Ok(self.handles(py.detach(|| self.document.find_among(self.index, ids, pattern))?))
    }

    /// How a kernel will behave, with all that it calls: memory accesses, tensor cores, loops, live registers and more.
    fn figures<'py>(&self, py: Python<'py>) -> Record<'py> {
        figures::of_kernel(py, &*self.kernel_figures(py)?)
    }

    /// A kernel's figures as one flat dict for a table, with the keys of `ptxtool info --format csv`.
    fn figures_row<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyDict>> {
        figures::row(py, &self.document, &*self.kernel_figures(py)?)
    }

    /// Its blocks, loops and picture.
    fn control_flow(&self, py: Python<'_>) -> ControlFlow {
        ControlFlow::new(self.clone(), py.detach(|| self.document.lock().flow(self.index)))
    }

    /// Puts code where it runs first: after the leading declarations, and before what an earlier call has put there.
    fn insert_at_start(&self, py: Python<'_>, code: &str) -> PyResult<()> {
        self.edit(py, |function, editor| editor.insert_at_start(function, code))
    }

    /// Declares a new register of a type such as ".u64", and returns its name.
    fn declare_register(&self, py: Python<'_>, r#type: &str) -> PyResult<String> {
        let ty = arguments::word(&format!(".{}", r#type.trim_start_matches('.')))?;
        Ok(self.edit(py, |function, editor| editor.declare_register(function, ty))?.to_string())
    }

    /// Declares a variable, such as ".shared .b32 counts[32];".
    ///
    /// Returns its name, which has a number added if the name in the text is taken.
    fn declare(&self, py: Python<'_>, declaration: &str) -> PyResult<String> {
        Ok(self.edit(py, |function, editor| editor.declare(function, declaration))?.to_string())
    }

    /// Adds a last parameter, such as ".param .u64 log", and returns its name as `declare` does.
    ///
    /// Whoever launches the kernel must pass the new argument. Raises `EditError` for a device function that has calls.
    fn add_parameter(&self, py: Python<'_>, parameter: &str) -> PyResult<String> {
        Ok(py.detach(|| self.document.lock().add_parameter(self.index, parameter))?.to_string())
    }

    fn __iter__<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyIterator>> {
        self.instructions(py)?.into_pyobject(py)?.try_iter()
    }

    fn __str__(&self, py: Python<'_>) -> String {
        py.detach(|| self.document.lock().text_of(self.index))
    }

    fn __repr__(&self) -> String {
        format!("<Function {} {}>", if self.is_kernel() { ".entry" } else { ".func" }, names::title(self.name()))
    }
}

impl PartialEq for Function {
    fn eq(&self, other: &Self) -> bool {
        Arc::ptr_eq(&self.document, &other.document) && self.index == other.index
    }
}

impl Hash for Function {
    fn hash<H: Hasher>(&self, state: &mut H) {
        (Arc::as_ptr(&self.document), self.index).hash(state);
    }
}
