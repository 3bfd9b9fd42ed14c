//! Converts a kernel's figures into the record of `Function.figures`, and the dict of `Function.figures_row`.

use ptx_instr::figures::{Accesses, Column, KernelFigures, Kind, LoopFigures};
use pyo3::prelude::*;
use pyo3::types::PyDict;

use crate::document::Document;
use crate::record::{Record, each, record, source_line};

pub fn of_kernel<'py>(py: Python<'py>, kernel: &KernelFigures) -> Record<'py> {
    let (counts, flow) = (&kernel.counts, kernel.flow.as_ref().expect("it was not skipped"));
    record!(
        py,
        KernelFigures {
            instructions: kernel.instructions,
            instructions_with_callees: counts.instructions,
            mix: &kernel.mix,
            registers: &kernel.registers,
            live_registers: flow.live_registers,
            live_predicates: flow.live_predicates,
            shared_bytes: kernel.shared_bytes,
            dynamic_shared: kernel.dynamic_shared,
            local_bytes: kernel.local_bytes,
            dynamic_local: kernel.dynamic_local,
            loads: accesses(py, &counts.loads)?,
            stores: accesses(py, &counts.stores)?,
            tensor_core: &counts.kinds[&Kind::TensorCore],
            async_copies: &counts.kinds[&Kind::AsyncCopies],
            barriers: &counts.kinds[&Kind::Barriers],
            fences: &counts.kinds[&Kind::Fences],
            atomics: &counts.kinds[&Kind::Atomics],
            f64: &counts.kinds[&Kind::F64],
            slow_divisions: &counts.kinds[&Kind::SlowDivisions],
            calls: counts.calls,
            indirect_calls: counts.indirect_calls,
            callees: kernel.callees,
            loops: each(&flow.loops, |it| of_loop(py, it))?,
            loops_in_callees: flow.loops_in_callees,
        }
    )
}

fn of_loop<'py>(py: Python<'py>, found: &LoopFigures) -> Record<'py> {
    record!(
        py,
        LoopFigures {
            label: found.label.as_deref(),
            line: found.line,
            source: source_line(py, found.source.as_ref())?,
            depth: found.depth,
            instructions: found.instructions,
            live_registers: found.live_registers,
            loads: accesses(py, &found.counts.loads)?,
            stores: accesses(py, &found.counts.stores)?,
            tensor_core: &found.counts.kinds[&Kind::TensorCore],
            async_copies: &found.counts.kinds[&Kind::AsyncCopies],
            barriers: &found.counts.kinds[&Kind::Barriers],
            is_spin_wait: found.is_spin_wait,
        }
    )
}

fn accesses<'py>(py: Python<'py>, all: &[Accesses]) -> PyResult<Vec<Bound<'py, PyAny>>> {
    each(all, |it| record!(py, Accesses { space: it.space, bytes: it.bytes, count: it.count }))
}

/// The keys and values of a kernel's line in `ptxtool info --format csv`.
pub fn row<'py>(py: Python<'py>, document: &Document, kernel: &KernelFigures) -> PyResult<Bound<'py, PyDict>> {
    let row = PyDict::new(py);
    row.set_item("file", &document.name)?;
    row.set_item("target", document.target.map(|target| target.to_string()))?;
    row.set_item("kernel", kernel.name.as_str())?;
    for column in Column::all() {
        row.set_item(column.name(), column.value(kernel))?;
    }
    row.set_item("dynamic_shared", kernel.dynamic_shared)?;
    row.set_item("dynamic_local", kernel.dynamic_local)?;
    row.set_item("demangled", ptx_instr::names::demangle(&kernel.name))?;
    Ok(row)
}
