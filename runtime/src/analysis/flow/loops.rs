//! The loops of a [`ControlFlow`] and their nesting. The algorithm is in `graph/loops.rs`.

use std::{fmt, ptr};

use super::blocks::{BlockId, ControlFlow, Edges};
use crate::analysis::graph::{LoopForest, LoopNode};

/// The loops of a function. Each reachable cycle lies in a loop, and two loops are either nested or disjoint.
#[derive(Debug)]
pub struct Loops<'a> {
    forest: LoopForest,
    edges: &'a Edges,
}

/// One loop: a header, and the blocks that can run between two visits to it. All back edges to a header make one loop.
#[derive(Clone, Copy)]
pub struct Loop<'a> {
    loops: &'a Loops<'a>,
    index: usize,
}

impl<I> ControlFlow<'_, I> {
    /// Finds the loops, irreducible ones too.
    pub fn loops(&self) -> Loops<'_> {
        Loops { forest: LoopForest::new(&self.edges.successors, self.entry().0), edges: &self.edges }
    }
}

impl Loops<'_> {
    /// All loops. A loop comes before its inner loops, and siblings are in the order of their headers.
    pub fn iter(&self) -> impl DoubleEndedIterator<Item = Loop<'_>> + ExactSizeIterator {
        (0..self.forest.loops.len()).map(|index| Loop { loops: self, index })
    }

    /// The innermost loop around a block.
    pub fn innermost(&self, block: BlockId) -> Option<Loop<'_>> {
        self.forest.innermost[block.0].map(|index| Loop { loops: self, index })
    }
}

impl<'a> Loop<'a> {
    /// The block at which the loop is entered. Of several entries, the first that a depth-first search finds.
    pub fn header(self) -> BlockId {
        BlockId(self.node().header)
    }

    /// Whether the loop is entered only at its header, which then dominates all of its blocks.
    pub fn is_reducible(self) -> bool {
        self.node().is_reducible
    }

    /// 1 for an outermost loop, 2 for one inside that, and so on.
    pub fn depth(self) -> usize {
        self.node().depth
    }

    /// The innermost loop around this loop.
    pub fn parent(self) -> Option<Self> {
        self.node().parent.map(|index| Self { index, ..self })
    }

    /// Whether a block is in this loop or in one of its inner loops. This takes constant time.
    pub fn contains(self, block: BlockId) -> bool {
        self.loops.forest.innermost[block.0].is_some_and(|inner| self.node().subtree.contains(&inner))
    }

    /// The loop's blocks in order, with the blocks of its inner loops.
    pub fn blocks(self) -> impl DoubleEndedIterator<Item = BlockId> + ExactSizeIterator + use<> {
        let mut blocks = self.loops.forest.nodes(self.index).to_vec();
        blocks.sort_unstable();
        blocks.into_iter().map(BlockId)
    }

    /// The loop's blocks that have an edge back to the header, in order.
    pub fn latches(self) -> impl DoubleEndedIterator<Item = BlockId> + use<'a> {
        let predecessors = self.loops.edges.predecessors.successors(self.node().header);
        predecessors.iter().copied().map(BlockId).filter(move |&block| self.contains(block))
    }

    /// The edges that leave the loop, each from a block inside to a block outside.
    pub fn exits(self) -> impl Iterator<Item = (BlockId, BlockId)> + use<'a> {
        let graph = &self.loops.edges.successors;
        let edges = self.blocks().flat_map(|from| graph.successors(from.0).iter().map(move |&to| (from, BlockId(to))));
        edges.filter(move |&(_, to)| !self.contains(to))
    }

    fn node(self) -> &'a LoopNode {
        &self.loops.forest.loops[self.index]
    }
}

impl PartialEq for Loop<'_> {
    fn eq(&self, other: &Self) -> bool {
        ptr::eq(self.loops.edges, other.loops.edges) && self.index == other.index
    }
}

impl Eq for Loop<'_> {}

impl fmt::Debug for Loop<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Loop").field("header", &self.header()).field("depth", &self.depth()).finish_non_exhaustive()
    }
}
