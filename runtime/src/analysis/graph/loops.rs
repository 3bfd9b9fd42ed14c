//! Havlak's forest of loops, in Ramalingam's form, which stays nearly linear on irreducible graphs.
//!
//! A loop is a strongly connected component that has a cycle. Its header is the node that a depth-first search meets
//! first, and its inner loops are the loops that remain when the header is removed.

use std::ops::Range;

use super::{DepthFirst, Graph, Lists, NONE};

#[derive(Clone, Debug)]
pub(crate) struct LoopForest {
    /// A loop comes before its inner loops, and siblings are in the order of their headers.
    pub(crate) loops: Vec<LoopNode>,
    /// For each node, the innermost loop around it.
    pub(crate) innermost: Vec<Option<usize>>,
    /// For each loop, the nodes that are in none of its inner loops.
    own_nodes: Lists<usize>,
}

#[derive(Clone, Debug)]
pub(crate) struct LoopNode {
    pub(crate) header: usize,
    pub(crate) parent: Option<usize>,
    /// 1 for an outermost loop.
    pub(crate) depth: usize,
    /// Whether only the header has predecessors outside.
    pub(crate) is_reducible: bool,
    /// The indices of this loop and of all loops inside it.
    pub(crate) subtree: Range<usize>,
}

impl LoopForest {
    pub(crate) fn new(graph: &Graph, root: usize) -> Self {
        let search = graph.depth_first([root]);
        let found = collapse(graph, &search);

        // The forest, over the graph's own nodes and one more as its root.
        let top = graph.node_count();
        let mut edges = Vec::new();
        for node in (0..top).filter(|&node| search.reaches(node)) {
            match found[search.rank[node]] {
                NodeInfo { enclosing: NONE, is_header: false, .. } => {}
                NodeInfo { enclosing: NONE, .. } => edges.push((top, node)),
                NodeInfo { enclosing, .. } => edges.push((search.preorder[enclosing], node)),
            }
        }
        let nesting = Graph::new(top + 1, edges).depth_first([top]);

        let mut loops: Vec<LoopNode> = Vec::new();
        let mut innermost = vec![None; top];
        let mut members = Vec::new();
        for &node in &nesting.preorder[1..] {
            let NodeInfo { enclosing, is_header, is_reducible } = found[search.rank[node]];
            let parent: Option<usize> = if enclosing == NONE { None } else { innermost[search.preorder[enclosing]] };
            innermost[node] = if is_header { Some(loops.len()) } else { parent };
            if is_header {
                let depth = parent.map_or(1, |parent| loops[parent].depth + 1);
                let subtree = loops.len()..loops.len() + 1;
                loops.push(LoopNode { header: node, parent, depth, is_reducible, subtree });
            }
            members.extend(innermost[node].map(|index| (index, node)));
        }
        for index in (0..loops.len()).rev() {
            if let Some(parent) = loops[index].parent {
                loops[parent].subtree.end = loops[parent].subtree.end.max(loops[index].subtree.end);
            }
        }
        Self { own_nodes: Lists::grouped(loops.len(), &members), loops, innermost }
    }

    /// The nodes of a loop, with those of its inner loops.
    pub(crate) fn nodes(&self, index: usize) -> &[usize] {
        let last = self.loops[index].subtree.end - 1;
        &self.own_nodes.members()[self.own_nodes.range(index).start..self.own_nodes.range(last).end]
    }
}

/// What [`collapse`] finds out about one node.
#[derive(Clone, Copy)]
struct NodeInfo {
    /// The header of the innermost loop around the node, apart from the one that it heads.
    enclosing: usize,
    is_header: bool,
    is_reducible: bool,
}

/// Merges each loop into its header, inner loops first. Nodes are identified by their preorder ranks in `search`.
fn collapse(graph: &Graph, search: &DepthFirst) -> Vec<NodeInfo> {
    let count = search.preorder.len();
    let edges = edges_by_common_ancestor(graph, search);
    // For each node, the highest ancestor through which an edge comes into it, or into what was merged into it.
    let mut entered_from: Vec<usize> = (0..count).collect();
    for ancestor in 0..count {
        for &(_, to) in &edges[ancestor] {
            entered_from[to] = entered_from[to].min(ancestor);
        }
    }

    let mut found = vec![NodeInfo { enclosing: NONE, is_header: false, is_reducible: true }; count];
    let mut merged_into: Vec<usize> = (0..count).collect();
    let mut predecessors = vec![Vec::new(); count];
    let mut open = Vec::new();
    for header in (0..count).rev() {
        // An edge counts only once both of its ends are below the header, so that none is followed twice.
        for &(from, to) in &edges[header] {
            if to == header {
                found[header].is_header = true;
                open.push(from);
            } else {
                predecessors[representative(&mut merged_into, to)].push(from);
            }
        }
        while let Some(node) = open.pop() {
            let member = representative(&mut merged_into, node);
            if member == header {
                continue;
            }
            merged_into[member] = header;
            found[member].enclosing = header;
            found[header].is_reducible &= entered_from[member] >= header;
            entered_from[header] = entered_from[header].min(entered_from[member]);
            open.append(&mut predecessors[member]);
        }
    }
    found
}

/// Groups the edges by the lowest common ancestor of their two ends in the search tree.
fn edges_by_common_ancestor(graph: &Graph, search: &DepthFirst) -> Lists<(usize, usize)> {
    let mut edges = Vec::new();
    let mut path: Vec<usize> = Vec::new();
    for (from, &node) in search.preorder.iter().enumerate() {
        while path.last().is_some_and(|&last| last != search.parent[from]) {
            path.pop();
        }
        path.push(from);
        for &successor in graph.successors(node) {
            let to = search.rank[successor];
            let ancestor = path[path.partition_point(|&above| above <= to) - 1];
            edges.push((ancestor, (from, to)));
        }
    }
    Lists::grouped(search.preorder.len(), &edges)
}

/// The `find` of union-find: the header that `node` has been merged into, or `node` itself.
fn representative(merged_into: &mut [usize], mut node: usize) -> usize {
    while merged_into[node] != node {
        merged_into[node] = merged_into[merged_into[node]];
        node = merged_into[node];
    }
    node
}
