//! Registers that an asynchronous instruction goes on using, up to the wait for it.

use super::blocks::ControlFlow;
use super::dataflow::Transfer;
use super::registers::{Access, Action};
use super::sets::{Set, Sets};
use crate::analysis::graph::Lists;

/// Makes each wait read the registers that may be in flight there, which keeps them live until then.
///
/// `held` pairs positions with registers. Both it and `waits` ascend.
pub(super) fn read_at_waits<I>(flow: &mut ControlFlow<'_, I>, held: &[(usize, usize)], waits: &[usize]) {
    if held.is_empty() || waits.is_empty() {
        return;
    }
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
    let at_start = transfer.solve_forward(&flow.edges, &mut sets, Set::EMPTY).incoming;

    let mut accesses = Lists::new();
    for block in flow.blocks() {
        let mut inherited = at_start[block.index()];
        let mut started = Vec::new();
        for position in flow.positions_of(block) {
            flow.accesses[position].iter().for_each(|&access| accesses.push(access));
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
