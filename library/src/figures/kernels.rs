//! Joins the figures of each kernel's body with those of its callees.

use std::mem;

use ptx_instr_runtime::__internal::References;

use super::counts::Counts;
use super::loops::FlowFigures;
use super::{BodyFigures, Callees, KernelFigures};
use crate::ast::Module;
use crate::layout::KernelLayout;

/// The figures that are summed over a kernel and all its callees.
#[derive(Clone, Default)]
struct Sum {
    functions: usize,
    loops: usize,
    counts: Counts,
}

/// The figures that are a maximum over the chains of calls from a function.
#[derive(Clone, Copy, Default)]
struct Peak {
    local_bytes: u64,
    dynamic_local: bool,
    live_registers: usize,
    live_predicates: usize,
}

/// The figures of each kernel. `bodies` has an entry for each of the module's [`definitions`](Module::definitions), so
/// the module may be an outline.
pub(crate) fn of_kernels<I>(
    module: &Module<I>,
    references: &References,
    layouts: &[KernelLayout<'_, I>],
    mut bodies: Vec<BodyFigures>,
) -> Vec<KernelFigures> {
    let callees = Callees::new(references, module.definitions().map(|function| &function.name));
    let kernels = module.definitions().enumerate().filter(|(_, function)| function.is_kernel());
    let kernels: Vec<_> = kernels.map(|(index, _)| index).collect();
    let peaks = callees.fold(|members, is_recursive, below| Peak::of(members, &bodies, is_recursive, below));
    let own: Vec<_> = bodies.iter_mut().map(Sum::taken_from).collect();
    let sums = callees.sums(&kernels, &own, Sum::add);

    let mut figures = Vec::new();
    for ((index, layout), mut sum) in kernels.into_iter().zip(layouts).zip(sums) {
        let body = mem::take(&mut bodies[index]);
        let peak = peaks[index];
        sum.counts.list_all_kinds();
        figures.push(KernelFigures {
            name: layout.kernel.name.clone(),
            registers: body.registers,
            shared_bytes: layout.shared_bytes,
            dynamic_shared: layout.has_dynamic_shared,
            local_bytes: peak.local_bytes,
            dynamic_local: peak.dynamic_local,
            instructions: own[index].counts.instructions,
            mix: body.mix,
            calls: body.calls.into_iter().collect(),
            callees: sum.functions - 1,
            counts: sum.counts,
            flow: body.flow.map(|flow| FlowFigures {
                live_registers: peak.live_registers,
                live_predicates: peak.live_predicates,
                loops_in_callees: sum.loops - flow.loops.len(),
                loops: flow.loops,
            }),
        });
    }
    figures
}

impl Sum {
    fn taken_from(body: &mut BodyFigures) -> Self {
        let loops = body.flow.as_ref().map_or(0, |flow| flow.loops.len());
        Self { functions: 1, loops, counts: mem::take(&mut body.counts) }
    }

    fn add(&mut self, other: &Self) {
        self.functions += other.functions;
        self.loops += other.loops;
        self.counts.add(&other.counts, 1);
    }
}

impl Peak {
    /// The peak of `members`, a strongly connected component of the call graph. `below` has the peaks of the components
    /// that they call.
    fn of(members: &[usize], bodies: &[BodyFigures], is_recursive: bool, below: &[Self]) -> Self {
        let mut peak = Self { dynamic_local: is_recursive, ..Self::default() };
        for callee in below {
            peak.local_bytes = peak.local_bytes.max(callee.local_bytes);
            peak.dynamic_local |= callee.dynamic_local;
            peak.raise_live(callee.live_registers, callee.live_predicates);
        }
        for body in members.iter().map(|&member| &bodies[member]) {
            peak.local_bytes = peak.local_bytes.saturating_add(body.local_bytes);
            peak.dynamic_local |= body.allocates;
            if let Some(flow) = &body.flow {
                peak.raise_live(flow.live_registers, flow.live_predicates);
            }
        }
        peak
    }

    fn raise_live(&mut self, registers: usize, predicates: usize) {
        self.live_registers = self.live_registers.max(registers);
        self.live_predicates = self.live_predicates.max(predicates);
    }
}
