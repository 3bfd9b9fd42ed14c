//! Depth-first search with an explicit stack. The other graph algorithms start from its orders.

use super::{Graph, NONE};

/// The nodes that a depth-first search reaches, in its two orders.
pub(crate) struct DepthFirst {
    /// Each node comes before its descendants in the search tree.
    pub(crate) preorder: Vec<usize>,
    /// Each node comes after its descendants in the search tree.
    pub(crate) postorder: Vec<usize>,
    /// For each node, its index in `preorder`.
    pub(super) rank: Vec<usize>,
    /// For each rank, the rank of the node's parent in the search tree.
    pub(super) parent: Vec<usize>,
}

impl DepthFirst {
    pub(crate) fn reaches(&self, node: usize) -> bool {
        self.rank[node] != NONE
    }
}

impl Graph {
    /// Searches from each root in turn, and takes successors in their order.
    pub(crate) fn depth_first(&self, roots: impl IntoIterator<Item = usize>) -> DepthFirst {
        let mut rank = vec![NONE; self.node_count()];
        let mut preorder = Vec::new();
        let mut postorder = Vec::new();
        let mut parent = Vec::new();
        let mut roots = roots.into_iter();
        let mut path: Vec<(usize, std::slice::Iter<'_, usize>)> = Vec::new();
        loop {
            let (next, found_from) = match path.last_mut() {
                Some((node, successors)) => (successors.next().copied(), rank[*node]),
                None => (roots.next(), NONE),
            };
            match next {
                Some(node) if rank[node] != NONE => {}
                Some(node) => {
                    rank[node] = preorder.len();
                    preorder.push(node);
                    parent.push(found_from);
                    path.push((node, self.successors(node).iter()));
                }
                None => match path.pop() {
                    Some((node, _)) => postorder.push(node),
                    None => return DepthFirst { preorder, postorder, rank, parent },
                },
            }
        }
    }
}
