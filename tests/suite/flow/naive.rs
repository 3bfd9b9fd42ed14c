//! The analyses as their definitions state them, with no regard for speed.

use std::collections::BTreeSet;

use super::generate::{Program, RESULT};

pub type Graph = Vec<Vec<usize>>;
pub type Nodes = BTreeSet<usize>;

/// What paths from `starts` reach, if they keep to the nodes that are `allowed`.
pub fn reach(graph: &Graph, starts: &[usize], allowed: impl Fn(usize) -> bool) -> Nodes {
    let mut reached = Nodes::new();
    let mut open = starts.to_vec();
    while let Some(node) = open.pop() {
        if allowed(node) && reached.insert(node) {
            open.extend(&graph[node]);
        }
    }
    reached
}

pub fn reversed(graph: &Graph) -> Graph {
    (0..graph.len()).map(|to| (0..graph.len()).filter(|&from| graph[from].contains(&to)).collect()).collect()
}

/// For each node, those that the root no longer reaches without it.
pub fn dominated(graph: &Graph, root: usize) -> Vec<Nodes> {
    let all = reach(graph, &[root], |_| true);
    (0..graph.len()).map(|removed| &all - &reach(graph, &[root], |node| node != removed)).collect()
}

/// The graph with an edge to its last node from the last node of each loop that has no way out.
pub fn with_ways_out(graph: &Graph) -> Graph {
    let exit = graph.len() - 1;
    let reaches: Vec<_> = (0..graph.len()).map(|node| reach(graph, &[node], |_| true)).collect();
    let mut joined = graph.clone();
    for node in 0..exit {
        if reaches[node].iter().all(|&other| other <= node && reaches[other].contains(&node)) {
            joined[node].push(exit);
        }
    }
    joined
}

#[derive(Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Loop {
    pub header: usize,
    pub parent: Option<usize>,
    pub depth: usize,
    pub nodes: Nodes,
    pub is_reducible: bool,
}

/// Takes each strongly connected component as a loop, removes its header, and looks for more in the rest.
pub fn loops(graph: &Graph) -> BTreeSet<Loop> {
    let mut order = Vec::new();
    search(graph, 0, &mut order);
    let backward = reversed(graph);
    let mut found = BTreeSet::new();
    let mut regions = vec![(Nodes::from_iter(order.clone()), None, 1)];
    while let Some((mut region, parent, depth)) = regions.pop() {
        for &header in &order {
            let is_inside = |node| region.contains(&node);
            let nodes = &reach(graph, &graph[header], is_inside) & &reach(&backward, &[header], is_inside);
            if nodes.is_empty() {
                continue;
            }
            let is_entered = |&node: &usize| backward[node].iter().any(|it| order.contains(it) && !nodes.contains(it));
            let rest = &nodes - &Nodes::from([header]);
            let is_reducible = !rest.iter().any(is_entered);
            region = &region - &nodes;
            regions.push((rest, Some(header), depth + 1));
            found.insert(Loop { header, parent, depth, nodes, is_reducible });
        }
    }
    found
}

fn search(graph: &Graph, node: usize, order: &mut Vec<usize>) {
    if !order.contains(&node) {
        order.push(node);
        graph[node].iter().for_each(|&next| search(graph, next, order));
    }
}

impl Program {
    /// Between steps, with one more node for the way out.
    pub fn graph(&self) -> Graph {
        self.steps.iter().map(|step| step.successors.clone()).chain([Vec::new()]).collect()
    }

    /// For each step, what is live before it and after it.
    pub fn liveness(&self) -> Vec<[BTreeSet<&str>; 2]> {
        let mut live = vec![[BTreeSet::new(), BTreeSet::new()]; self.steps.len() + 1];
        loop {
            let earlier = live.clone();
            for (index, step) in self.steps.iter().enumerate().rev() {
                let mut after: BTreeSet<&str> =
                    step.successors.iter().flat_map(|&next| live[next][0].clone()).collect();
                if step.returns {
                    after.insert(RESULT);
                }
                let mut before = after.clone();
                before.retain(|name| step.is_guarded || !step.writes.iter().any(|written| written == name));
                before.extend(step.reads.iter().map(String::as_str));
                live[index] = [before, after];
            }
            if live == earlier {
                return live;
            }
        }
    }

    /// The steps whose write of `name` may last until after one of the steps `ends`. `None` is the function's start.
    pub fn sources(&self, backward: &Graph, mut ends: Vec<Option<usize>>, name: &str) -> BTreeSet<Option<usize>> {
        let mut seen = BTreeSet::new();
        let mut sources = BTreeSet::new();
        while let Some(end) = ends.pop() {
            let Some(index) = end else {
                sources.insert(None);
                continue;
            };
            if !seen.insert(index) {
                continue;
            }
            let is_written = self.steps[index].writes.iter().any(|written| written == name);
            if is_written {
                sources.insert(end);
            }
            if !is_written || self.steps[index].is_guarded {
                ends.extend(before(backward, index));
            }
        }
        sources
    }

    /// The predecessors of each step, without those that cannot be reached.
    pub fn backward(&self) -> Graph {
        let reachable = reach(&self.graph(), &[0], |_| true);
        let mut backward = reversed(&self.graph());
        backward.iter_mut().for_each(|predecessors| predecessors.retain(|it| reachable.contains(it)));
        backward
    }

    /// The steps that have an effect, and those whose values they or the caller may read.
    pub fn needed(&self) -> Nodes {
        let backward = self.backward();
        let reachable = reach(&self.graph(), &[0], |node| node < self.steps.len());
        let returns = reachable.iter().filter(|&&index| self.steps[index].returns).map(|&index| Some(index));
        let mut open: Vec<_> = self.sources(&backward, returns.collect(), RESULT).into_iter().flatten().collect();
        open.extend(reachable.iter().filter(|&&index| self.steps[index].has_effect));
        let mut needed = Nodes::new();
        while let Some(index) = open.pop() {
            if needed.insert(index) {
                for name in &self.steps[index].reads {
                    open.extend(self.sources(&backward, before(&backward, index), name).into_iter().flatten());
                }
            }
        }
        needed
    }
}

/// What may come just before a step. `None` is the function's start.
pub fn before(backward: &Graph, index: usize) -> Vec<Option<usize>> {
    let mut ends: Vec<_> = backward[index].iter().copied().map(Some).collect();
    if index == 0 {
        ends.push(None);
    }
    ends
}
