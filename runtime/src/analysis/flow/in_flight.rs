//! Keeps the registers of an asynchronous instruction, such as `wgmma.mma_async`, live until the wait for it.
//!
//! A register is *in flight* from the instruction to the wait. `build.rs` calls this last, to add a read of each such
//! register to the wait.

use super::blocks::ControlFlow;
use super::dataflow::Transfer;
use super::registers::{Access, Action};
use crate::analysis::graph::Lists;
use crate::analysis::graph::sets::{Set, Sets};

/// Limits the reads that are added, per statement and per asynchronous use of a register.
///
/// If waits can be skipped, each may have all earlier registers in flight, which gives quadratically many reads. Past
/// the limit, those registers are taken to be live everywhere instead.
const READS_PER_STATEMENT: usize = 16;

/// Makes each wait read the registers that may be in flight there, which keeps them live until then.
///
/// `async_uses` pairs the position of each asynchronous instruction with each register that it uses. `async_uses` and
/// `waits` are sorted by position.
pub(super) fn read_at_waits<I>(flow: &mut ControlFlow<'_, I>, async_uses: &[(usize, usize)], waits: &[usize]) {
    if async_uses.is_empty() || waits.is_empty() {
        return;
    }
    let limit = READS_PER_STATEMENT * (flow.statements.len() + async_uses.len());
    let async_uses = Lists::grouped(flow.statements.len(), async_uses);
    let is_wait = |position: usize| waits.binary_search(&position).is_ok();

    let mut transfer = Transfer::new();
    let (mut removed, mut added) = (Vec::new(), Vec::new());
    for block in flow.blocks() {
        for position in flow.positions_of(block) {
            if is_wait(position) {
                removed = vec![(0, usize::MAX)];
                added.clear();
            }
            added.extend(&async_uses[position]);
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
            started.extend(&async_uses[position]);
            accesses.finish_list();
        }
    }
    flow.accesses = accesses;
}
