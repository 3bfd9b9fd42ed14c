//! Registers that an asynchronous instruction goes on using, up to the wait for it.

use super::blocks::ControlFlow;
use super::dataflow::Transfer;
use super::registers::{Access, Action};
use crate::analysis::graph::Lists;
use crate::analysis::graph::sets::{Set, Sets};

/// Waits that can be skipped may each have all earlier registers in flight, which are quadratically many. Past this many
/// for each statement and each asynchronous use of a register, such registers are taken to be live everywhere instead.
const READS_PER_STATEMENT: usize = 16;

/// Makes each wait read the registers that may be in flight there, which keeps them live until then.
///
/// `held` pairs positions with registers. Both it and `waits` ascend.
pub(super) fn read_at_waits<I>(flow: &mut ControlFlow<'_, I>, held: &[(usize, usize)], waits: &[usize]) {
    if held.is_empty() || waits.is_empty() {
        return;
    }
    let limit = READS_PER_STATEMENT * (flow.statements.len() + held.len());
    let held = Lists::grouped(flow.statements.len(), held);
    let is_wait = |position: usize| waits.binary_search(&position).is_ok();

    let mut transfer = Transfer::new();
    let (mut removed, mut added) = (Vec::new(), Vec::new());
    for block in flow.blocks() {
        for position in flow.positions_of(block) {
            if is_wait(position) {
                removed = vec![(0, usize::MAX)];
                added.clear();
            }
            added.extend(&held[position]);
        }
        transfer.push_block(&mut removed, &mut added);
    }
    let mut sets = Sets::new(flow.registers.len());
    let mut at_start = transfer.solve_forward(&flow.edges, &mut sets, Set::EMPTY).incoming;

    let mut waiting_blocks: Vec<_> = waits.iter().map(|&wait| flow.block_at(wait).index()).collect();
    waiting_blocks.dedup();
    let inherited: Vec<_> = waiting_blocks.iter().map(|&block| at_start[block]).collect();
    if sets.sums(&inherited, |_| 1_usize).into_iter().sum::<usize>() > limit {
        let all = inherited.into_iter().fold(Set::EMPTY, |all, set| sets.union(all, set));
        for register in sets.members(all) {
            flow.registers[register].is_pinned = true;
        }
        at_start.fill(Set::EMPTY);
        flow.unknown.extend(waits);
        flow.unknown.sort_unstable();
        flow.unknown.dedup();
    }

    let mut accesses = Lists::new();
    for block in flow.blocks() {
        let mut inherited = at_start[block.index()];
        let mut started = Vec::new();
        for position in flow.positions_of(block) {
            for &access in &flow.accesses[position] {
                let survives = access.action == Action::Overwrite && flow.registers[access.register].is_pinned;
                accesses.push(if survives { Access { action: Action::Merge, ..access } } else { access });
            }
            if is_wait(position) {
                started.extend(sets.members(std::mem::replace(&mut inherited, Set::EMPTY)));
                started.drain(..).for_each(|register| accesses.push(Access { register, action: Action::Read }));
            }
            started.extend(&held[position]);
            accesses.finish_list();
        }
    }
    flow.accesses = accesses;
}
