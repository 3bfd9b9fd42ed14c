//! Orders the blocks from top to bottom, for `grid` and `dot`.

use super::graph::Graph;
use crate::block_order::{Block, Loop, Nesting, Visit};

impl Graph {
    /// The blocks in topological order, with the blocks of a loop together.
    pub(super) fn visits(&self) -> Vec<Visit> {
        let block = |it: &super::graph::Block| Block {
            is_reachable: it.reachable,
            innermost: it.innermost_loop,
            forward: Vec::new(),
        };
        let mut blocks: Vec<_> = self.blocks.iter().map(block).collect();
        for edge in self.edges.iter().filter(|edge| !edge.back) {
            blocks[edge.from].forward.push(edge.to);
        }
        let loops = self.loops.iter().map(|it| Loop { header: it.header, parent: it.parent }).collect();
        Nesting { blocks, loops }.visits()
    }
}
