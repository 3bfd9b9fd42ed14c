//! Orders the blocks from top to bottom, for `grid` and `dot`.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use super::graph::Graph;

/// One event in a walk over the blocks and the loops around them. The numbers are indices into the graph's lists.
#[derive(Clone, Copy)]
pub(super) enum Step {
    EnterLoop(usize),
    Block(usize),
    LeaveLoop,
}

impl Graph {
    /// The blocks in topological order, with the blocks of a loop together. Ties keep the order of the text.
    pub(super) fn steps(&self) -> Vec<Step> {
        let mut outermost = Vec::new();
        let mut in_loop = vec![Vec::new(); self.loops.len()];
        for block in self.topological_order() {
            let Some(id) = self.blocks[block].innermost_loop else {
                outermost.push(Step::Block(block));
                continue;
            };
            in_loop[id].push(Step::Block(block));
            if self.loops[id].header == block {
                self.loops[id].parent.map_or(&mut outermost, |parent| &mut in_loop[parent]).push(Step::EnterLoop(id));
            }
        }

        let mut steps = Vec::new();
        let mut pending: Vec<_> = outermost.into_iter().rev().collect();
        while let Some(step) = pending.pop() {
            steps.push(step);
            if let Step::EnterLoop(id) = step {
                pending.push(Step::LeaveLoop);
                pending.extend(in_loop[id].iter().rev());
            }
        }
        steps
    }

    fn topological_order(&self) -> Vec<usize> {
        let mut successors = vec![Vec::new(); self.blocks.len()];
        let mut awaited = vec![0_usize; self.blocks.len()];
        // Edges from unreachable blocks are left out too: an unreachable cycle is not a loop, and so has no back edge
        // to break it.
        for edge in self.edges.iter().filter(|edge| !edge.back && self.blocks[edge.from].reachable) {
            successors[edge.from].push(edge.to);
            awaited[edge.to] += 1;
        }
        let mut ready: BinaryHeap<_> = (0..awaited.len()).filter(|block| awaited[*block] == 0).map(Reverse).collect();
        let mut order = Vec::new();
        while let Some(Reverse(block)) = ready.pop() {
            order.push(block);
            for &successor in &successors[block] {
                awaited[successor] -= 1;
                if awaited[successor] == 0 {
                    ready.push(Reverse(successor));
                }
            }
        }
        order
    }
}
