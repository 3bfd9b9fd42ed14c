//! The dominator and post-dominator trees of a [`ControlFlow`]. The algorithm is in `graph/dominators.rs`.

use super::blocks::{BlockId, ControlFlow};
use crate::analysis::graph::{DominatorTree, Graph};

/// The tree of dominators, or that of post-dominators.
#[derive(Clone, Debug)]
pub struct Dominators(DominatorTree);

impl<I> ControlFlow<'_, I> {
    /// The dominator tree. Block A dominates block B if every path from the entry to B passes through A.
    ///
    /// A block that cannot be reached is not in the tree.
    pub fn dominators(&self) -> Dominators {
        Dominators(DominatorTree::new(&self.edges.successors, &self.edges.predecessors, self.entry().0))
    }

    /// The post-dominator tree. Block A post-dominates block B if every path from B to the exit passes through A.
    ///
    /// A loop with no way out counts as having one from its last block, so every block is in the tree.
    pub fn post_dominators(&self) -> Dominators {
        let graph = &self.edges.successors;
        let exit = self.exit().0;
        let mut edges: Vec<_> = graph.edges().collect();
        let mut leads_out = vec![false; graph.node_count()];
        for component in graph.components().iter() {
            // The components that this one leads to were handled earlier, so each of them has a path to the exit by
            // now.
            let mut successors = component.iter().flat_map(|&block| graph.successors(block));
            if component != [exit] && !successors.any(|&next| leads_out[next]) {
                edges.extend(component.iter().max().map(|&last| (last, exit)));
            }
            for &block in component {
                leads_out[block] = true;
            }
        }
        let graph = Graph::new(graph.node_count(), edges);
        Dominators(DominatorTree::new(&graph.reversed(), &graph, exit))
    }
}

impl Dominators {
    /// The nearest other block that dominates `block`. `None` for the root, and for a block that is not in the tree.
    pub fn immediate(&self, block: BlockId) -> Option<BlockId> {
        self.0.parent(block.0).map(BlockId)
    }

    /// The blocks whose [`immediate`](Self::immediate) dominator is `block`.
    pub fn children(&self, block: BlockId) -> impl ExactSizeIterator<Item = BlockId> {
        self.0.children(block.0).iter().copied().map(BlockId)
    }

    /// Whether `above` is `below` or one of its ancestors. False unless both are in the tree. It takes constant time.
    pub fn dominates(&self, above: BlockId, below: BlockId) -> bool {
        self.0.dominates(above.0, below.0)
    }
}
