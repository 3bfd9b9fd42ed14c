//! Directed graphs whose nodes are the numbers from 0 up, and the algorithms that the analyses run on them.
//!
//! No algorithm recurses on a graph, and all but those of `reach.rs` take nearly linear time. `lists.rs` and `sets.rs`
//! are the containers that the algorithms and the dataflow analyses use.
//!
//! This is not `petgraph`, because its dominators are quadratic on many early exits to one label, its `tarjan_scc`
//! recurses, and users who only parse should not have to build it.

mod components;
mod dominators;
mod lists;
mod loops;
mod reach;
mod search;
pub(super) mod sets;

pub(crate) use dominators::DominatorTree;
pub(crate) use lists::Lists;
pub(crate) use loops::{LoopForest, LoopNode};
pub(crate) use search::DepthFirst;

/// Stands for "no node" in a vector of nodes.
const NONE: usize = usize::MAX;

#[derive(Clone, Debug)]
pub(crate) struct Graph {
    successors: Lists<usize>,
}

impl Graph {
    /// Each edge is `(from, to)`. A node's successors keep the order of their edges, repeated ones too.
    pub(crate) fn new(node_count: usize, edges: impl IntoIterator<Item = (usize, usize)>) -> Self {
        let edges: Vec<_> = edges.into_iter().collect();
        Self { successors: Lists::grouped(node_count, &edges) }
    }

    pub(crate) fn node_count(&self) -> usize {
        self.successors.len()
    }

    pub(crate) fn successors(&self, node: usize) -> &[usize] {
        &self.successors[node]
    }

    pub(crate) fn edges(&self) -> impl Iterator<Item = (usize, usize)> {
        (0..self.node_count()).flat_map(|from| self.successors(from).iter().map(move |&to| (from, to)))
    }

    pub(crate) fn reversed(&self) -> Self {
        Self::new(self.node_count(), self.edges().map(|(from, to)| (to, from)))
    }
}
