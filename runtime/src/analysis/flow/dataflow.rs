//! A worklist solver for gen/kill dataflow problems whose sets are united where paths meet.
//!
//! Liveness, reaching definitions and the registers of asynchronous instructions are all solved here.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use super::blocks::Edges;
use crate::analysis::graph::sets::{Set, Sets};
use crate::analysis::graph::{Graph, Lists};

/// The transfer function of each block: the ranges that it kills and the members that it generates, in the form that
/// [`Sets::change`] takes.
pub(super) struct Transfer {
    removed: Lists<(usize, usize)>,
    added: Lists<usize>,
}

/// For each block, the set before and after its transfer function, in the direction of the flow.
pub(super) struct Solution {
    pub(super) incoming: Vec<Set>,
    pub(super) outgoing: Vec<Set>,
}

impl Transfer {
    pub(super) fn new() -> Self {
        Self { removed: Lists::new(), added: Lists::new() }
    }

    /// Adds the transfer function of the next block, and empties both lists. They may be unsorted and have repeats.
    pub(super) fn push_block(&mut self, removed: &mut Vec<(usize, usize)>, added: &mut Vec<usize>) {
        removed.sort_unstable();
        removed.drain(..).for_each(|run| self.removed.push(run));
        self.removed.finish_list();
        added.sort_unstable();
        added.drain(..).for_each(|member| self.added.push(member));
        self.added.finish_list();
    }

    /// Solves a forward problem that starts with `at_entry`. Unreachable blocks keep empty sets.
    pub(super) fn solve_forward(&self, edges: &Edges, sets: &mut Sets, at_entry: Set) -> Solution {
        let mut seeds = vec![Set::EMPTY; edges.block_count()];
        seeds[0] = at_entry;
        let mut first = edges.successors.depth_first([0]).postorder;
        first.reverse();
        self.solve(&edges.successors, [first, postorder_from_exit(edges)], sets, seeds)
    }

    /// Solves a backward problem. `seeds` has, for each block, the members that are in the set at its end in any case.
    pub(super) fn solve_backward(&self, edges: &Edges, sets: &mut Sets, seeds: Vec<Set>) -> Solution {
        let first = edges.successors.depth_first(0..edges.block_count()).postorder;
        let mut second = postorder_from_exit(edges);
        second.reverse();
        self.solve(&edges.predecessors, [first, second], sets, seeds)
    }

    /// Sweeps over the blocks whose input has changed, alternating between the two `orders`.
    ///
    /// One order carries a change into a nest of loops in a single sweep, and the other carries it out. Either order
    /// alone would need a sweep for each level of nesting.
    fn solve(&self, graph: &Graph, orders: [Vec<usize>; 2], sets: &mut Sets, mut incoming: Vec<Set>) -> Solution {
        let ranks = orders.each_ref().map(|order| ranks(order, graph.node_count()));
        let mut outgoing = vec![Set::EMPTY; graph.node_count()];
        let mut next_sweep = orders[0].clone();
        let mut is_queued = vec![false; graph.node_count()];
        for &block in &next_sweep {
            is_queued[block] = true;
        }
        let mut turn = 0;
        while !next_sweep.is_empty() {
            let (order, ranks) = (&orders[turn], &ranks[turn]);
            let mut sweep: BinaryHeap<_> = next_sweep.drain(..).map(|block| Reverse(ranks[block])).collect();
            while let Some(Reverse(rank)) = sweep.pop() {
                let block = order[rank];
                is_queued[block] = false;
                let result = sets.change(incoming[block], &self.removed[block], &self.added[block]);
                if std::mem::replace(&mut outgoing[block], result) == result {
                    continue;
                }
                for &next in graph.successors(block) {
                    let united = sets.union(incoming[next], result);
                    if std::mem::replace(&mut incoming[next], united) == united || is_queued[next] {
                        continue;
                    }
                    is_queued[next] = true;
                    if ranks[next] > rank {
                        sweep.push(Reverse(ranks[next]));
                    } else {
                        next_sweep.push(next);
                    }
                }
            }
            turn = 1 - turn;
        }
        Solution { incoming, outgoing }
    }
}

/// All blocks, in the postorder of a depth-first search of the reversed graph.
fn postorder_from_exit(edges: &Edges) -> Vec<usize> {
    edges.predecessors.depth_first((0..edges.block_count()).rev()).postorder
}

/// For each block, its index in `order`.
fn ranks(order: &[usize], block_count: usize) -> Vec<usize> {
    let mut ranks = vec![0; block_count];
    for (rank, &block) in order.iter().enumerate() {
        ranks[block] = rank;
    }
    ranks
}
