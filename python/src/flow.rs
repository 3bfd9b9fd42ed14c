//! The Python class `ControlFlow`: a snapshot of a function's blocks and loops, and its picture.

use std::iter;
use std::sync::Arc;

use ptx_instr::draw::Graph;
use pyo3::exceptions::{PyIndexError, PyValueError};
use pyo3::prelude::*;
use pyo3::sync::PyOnceLock;
use pyo3::types::PyTuple;

use crate::document::Flow;
use crate::function::Function;
use crate::record::{each, record};

/// A function's blocks and loops, as they were when it was asked for. A notebook shows it as a picture.
#[pyclass(frozen, module = "ptx_instr")]
pub struct ControlFlow {
    function: Function,
    flow: Arc<Flow>,
    blocks: PyOnceLock<Py<PyTuple>>,
    loops: PyOnceLock<Py<PyTuple>>,
}

impl ControlFlow {
    pub fn new(function: Function, flow: Arc<Flow>) -> Self {
        Self { function, flow, blocks: PyOnceLock::new(), loops: PyOnceLock::new() }
    }

    fn graph(&self, fold: Option<usize>, only_loop: Option<usize>) -> PyResult<Graph> {
        let graph = match only_loop {
            None => self.flow.graph.clone(),
            Some(index) => self.flow.graph.only_loop(index).ok_or_else(|| {
                PyIndexError::new_err(format!("`{}` has no loop with the index {index}", self.function.name()))
            })?,
        };
        Ok(graph.with_title(ptx_instr::names::title(self.function.name())).with_fold(fold.unwrap_or(usize::MAX)))
    }

    fn make_blocks(&self, py: Python<'_>) -> PyResult<Py<PyTuple>> {
        let blocks = each(self.flow.blocks.iter().enumerate(), |(index, block)| {
            record!(py, Block {
                function: self.function.clone(),
                index: index,
                label: block.label.as_deref(),
                instructions: self.function.handles(block.instructions.iter().copied()),
                successors: &block.successors,
                predecessors: &block.predecessors,
                is_reachable: block.is_reachable,
                dominator: block.dominator,
                post_dominator: block.post_dominator,
                loop: block.innermost_loop,
            })
        })?;
        Ok(PyTuple::new(py, blocks)?.unbind())
    }

    fn make_loops(&self, py: Python<'_>) -> PyResult<Py<PyTuple>> {
        let Flow { blocks, loops, .. } = &*self.flow;
        let mut members = vec![Vec::new(); loops.len()];
        for (index, block) in blocks.iter().enumerate() {
            for around in iter::successors(block.innermost_loop, |inner| loops[*inner].parent) {
                members[around].push(index);
            }
        }
        let loops = each(loops.iter().enumerate(), |(index, found)| {
            record!(
                py,
                Loop {
                    index: index,
                    header: found.header,
                    blocks: &members[index],
                    parent: found.parent,
                    depth: found.depth,
                    is_reducible: found.is_reducible,
                    _all_blocks: self.blocks(py)?,
                }
            )
        })?;
        Ok(PyTuple::new(py, loops)?.unbind())
    }
}

#[pymethods]
impl ControlFlow {
    /// The basic blocks, in the order of the text. The first is the entry, and the last an empty exit.
    #[getter]
    fn blocks(&self, py: Python<'_>) -> PyResult<&Py<PyTuple>> {
        self.blocks.get_or_try_init(py, || self.make_blocks(py))
    }

    /// The loops, each before those inside it.
    #[getter]
    fn loops(&self, py: Python<'_>) -> PyResult<&Py<PyTuple>> {
        self.loops.get_or_try_init(py, || self.make_loops(py))
    }

    /// The most registers of 32 bits that are live at once in this function. It is an estimate, since ptxas allocates.
    #[getter]
    fn live_registers(&self) -> usize {
        self.flow.live_registers
    }

    /// The picture. A block of more than `fold` instructions is shown as a summary; `None` shows all.
    ///
    /// With `loop`, the `index` of one of the `loops`, it shows only that loop.
    #[pyo3(signature = (*, fold=10, r#loop=None))]
    fn to_svg(&self, py: Python<'_>, fold: Option<usize>, r#loop: Option<usize>) -> PyResult<String> {
        let picture = py.detach(|| self.graph(fold, r#loop).map(|graph| graph.to_svg()))?;
        picture.map_err(|error| PyValueError::new_err(format!("cannot draw `{}`: {error}", self.function.name())))
    }

    /// The same graph for Graphviz.
    #[pyo3(signature = (*, fold=10, r#loop=None))]
    fn to_dot(&self, py: Python<'_>, fold: Option<usize>, r#loop: Option<usize>) -> PyResult<String> {
        py.detach(|| self.graph(fold, r#loop).map(|graph| graph.to_dot()))
    }

    /// The picture for a notebook, unless it would be too large.
    fn _repr_svg_(&self, py: Python<'_>) -> Option<String> {
        self.to_svg(py, Some(Graph::DEFAULT_FOLD), None).ok()
    }

    fn __repr__(&self) -> String {
        let Flow { blocks, loops, .. } = &*self.flow;
        format!("<ControlFlow of {}: blocks={}, loops={}>", self.function.name(), blocks.len(), loops.len())
    }
}
