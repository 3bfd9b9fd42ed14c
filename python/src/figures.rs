//! Converts a kernel's figures into the `KernelFigures` record that `Function.figures` returns.

use ptx_instr::figures::{Accesses, KernelFigures, Kind, LoopFigures};
use pyo3::prelude::*;

use crate::record::{Record, each, record, source_line};

pub fn of_kernel<'py>(py: Python<'py>, kernel: &KernelFigures) -> Record<'py> {
    let (counts, flow) = (&kernel.counts, kernel.flow.as_ref().expect("it was not skipped"));
    let accesses = |it: &Accesses| record!(py, Accesses { space: it.space, bytes: it.bytes, count: it.count });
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
            loads: each(&counts.loads, accesses)?,
            stores: each(&counts.stores, accesses)?,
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
        }
    )
}
