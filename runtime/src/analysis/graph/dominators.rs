//! Dominator trees, by Lengauer and Tarjan's algorithm with path compression. The simpler Semi-NCA is quadratic on some
//! graphs.

use std::ops::Range;

use super::{DepthFirst, Graph, NONE};

#[derive(Clone, Debug)]
pub(crate) struct DominatorTree {
    parents: Vec<usize>,
    children: Graph,
    /// A node's subtree, as a range of the tree's preorder. Empty for a node that the root does not reach.
    subtrees: Vec<Range<usize>>,
}

impl DominatorTree {
    /// `reversed` must be `graph` with every edge reversed.
    pub(crate) fn new(graph: &Graph, reversed: &Graph, root: usize) -> Self {
        let search = graph.depth_first([root]);
        let mut parents = vec![NONE; graph.node_count()];
        for (rank, dominator) in immediate_dominators(&search, reversed).into_iter().enumerate().skip(1) {
            parents[search.preorder[rank]] = search.preorder[dominator];
        }
        let edges = parents.iter().enumerate().map(|(node, &parent)| (parent, node));
        let children = Graph::new(parents.len(), edges.filter(|(parent, _)| *parent != NONE));

        let tree = children.depth_first([root]);
        let mut subtrees = vec![0..0; parents.len()];
        for &node in &tree.postorder {
            let start = tree.rank[node];
            let end = children.successors(node).last().map_or(start + 1, |&last| subtrees[last].end);
            subtrees[node] = start..end;
        }
        Self { parents, children, subtrees }
    }

    pub(crate) fn parent(&self, node: usize) -> Option<usize> {
        if self.parents[node] == NONE { None } else { Some(self.parents[node]) }
    }

    pub(crate) fn children(&self, node: usize) -> &[usize] {
        self.children.successors(node)
    }

    /// Whether `above` dominates `below`. False unless the root reaches both.
    pub(crate) fn dominates(&self, above: usize, below: usize) -> bool {
        let below = &self.subtrees[below];
        !below.is_empty() && self.subtrees[above].contains(&below.start)
    }
}

/// The immediate dominator of each node. Nodes are identified by their preorder ranks in `search`, also in the result.
fn immediate_dominators(search: &DepthFirst, reversed: &Graph) -> Vec<usize> {
    let count = search.preorder.len();
    let mut forest = Forest {
        semidominator: (0..count).collect(),
        ancestor: vec![NONE; count],
        best: (0..count).collect(),
        path: Vec::new(),
    };
    let mut dominator = vec![0; count];
    // The buckets: for each node, a linked list of the nodes whose semidominator it is.
    let mut first_waiting = vec![NONE; count];
    let mut next_waiting = vec![NONE; count];
    for node in (1..count).rev() {
        for &predecessor in reversed.successors(search.preorder[node]) {
            if search.reaches(predecessor) {
                let best = forest.best_on_path(search.rank[predecessor]);
                forest.semidominator[node] = forest.semidominator[node].min(forest.semidominator[best]);
            }
        }
        next_waiting[node] = std::mem::replace(&mut first_waiting[forest.semidominator[node]], node);

        let parent = search.parent[node];
        forest.ancestor[node] = parent;
        let mut waiting = std::mem::replace(&mut first_waiting[parent], NONE);
        while waiting != NONE {
            let best = forest.best_on_path(waiting);
            dominator[waiting] = if forest.semidominator[best] < parent { best } else { parent };
            waiting = next_waiting[waiting];
        }
    }
    for node in 1..count {
        if dominator[node] != forest.semidominator[node] {
            dominator[node] = dominator[dominator[node]];
        }
    }
    dominator
}

/// The link-eval forest of the algorithm: the part of the search tree that has been processed.
struct Forest {
    semidominator: Vec<usize>,
    ancestor: Vec<usize>,
    /// For each node, the node of least semidominator on the path up to its `ancestor`, which is excluded.
    best: Vec<usize>,
    path: Vec<usize>,
}

impl Forest {
    /// The algorithm's EVAL: the node of least semidominator on the path from `start` up to its root, which is
    /// excluded.
    fn best_on_path(&mut self, start: usize) -> usize {
        let mut top = start;
        while self.ancestor[top] != NONE && self.ancestor[self.ancestor[top]] != NONE {
            self.path.push(top);
            top = self.ancestor[top];
        }
        while let Some(node) = self.path.pop() {
            let above = self.ancestor[node];
            if self.semidominator[self.best[above]] < self.semidominator[self.best[node]] {
                self.best[node] = self.best[above];
            }
            self.ancestor[node] = self.ancestor[above];
        }
        self.best[start]
    }
}
