//! Sums over all that a kernel calls, without a walk over its callees for each kernel.

use std::collections::BinaryHeap;
use std::mem;

use foldhash::HashMap;

use crate::analysis::graph::{Graph, Lists};
use crate::analysis::layout::References;
use crate::ast::Name;

/// What may call what, as the layout of shared memory sees it. A function goes by its index in the list of names.
///
/// Functions that call each other are one *group*. A group has a higher number than those that it calls.
pub(crate) struct Callees {
    /// Of each function.
    group_of: Vec<usize>,
    /// The functions of each group. One that stands for an alias or a table has none.
    members: Lists<usize>,
    /// Each group's callees in ascending order, as far as they lead to a function.
    graph: Graph,
    is_recursive: Vec<bool>,
}

impl Callees {
    /// `functions` are those with a body, all of which `references` has seen.
    pub(crate) fn new<'a>(references: &References, functions: impl Iterator<Item = &'a Name>) -> Self {
        let nodes = references.graph_through_pointers();
        let components = nodes.components();
        let mut group_of_node = vec![0; nodes.node_count()];
        for (group, component) in components.iter().enumerate() {
            component.iter().for_each(|&node| group_of_node[node] = group);
        }
        let node_of = |name| references.id_of(name).expect("every function has a node");
        let group_of: Vec<_> = functions.map(|name| group_of_node[node_of(name)]).collect();
        let members = Lists::grouped(components.len(), &group_of.iter().copied().zip(0..).collect::<Vec<_>>());

        let mut edges = Vec::new();
        let mut leads_to_function = Vec::new();
        let mut is_recursive = Vec::new();
        for (group, component) in components.iter().enumerate() {
            let needed = component.iter().flat_map(|&node| nodes.successors(node));
            let mut callees: Vec<_> = needed.map(|&node| group_of_node[node]).collect();
            is_recursive.push(callees.contains(&group) && !members[group].is_empty());
            callees.retain(|&callee| callee != group && leads_to_function[callee]);
            callees.sort_unstable();
            callees.dedup();
            leads_to_function.push(!callees.is_empty() || !members[group].is_empty());
            edges.extend(callees.into_iter().map(|callee| (group, callee)));
        }
        Self { group_of, members, graph: Graph::new(components.len(), edges), is_recursive }
    }

    /// For each function, whether it is one of `roots` or may run while one does.
    pub(crate) fn reached_by(&self, roots: impl Iterator<Item = usize>) -> Vec<bool> {
        let search = self.graph.depth_first(roots.map(|root| self.group_of[root]));
        self.group_of.iter().map(|&group| search.reaches(group)).collect()
    }

    /// For each function, what `join` makes of its group: of the members, of whether they recurse, and of the results
    /// of the groups that they call.
    pub(super) fn fold<T: Copy>(&self, join: impl Fn(&[usize], bool, &[T]) -> T) -> Vec<T> {
        let mut results = Vec::new();
        for (group, members) in self.members.iter().enumerate() {
            let callees: Vec<T> = self.graph.successors(group).iter().map(|&callee| results[callee]).collect();
            results.push(join(members, self.is_recursive[group], &callees));
        }
        self.group_of.iter().map(|&group| results[group]).collect()
    }

    /// For each of `roots`, the sum of the `values` of itself and of all functions that it reaches, each taken once.
    pub(crate) fn sums<T: Clone + Default>(&self, roots: &[usize], values: &[T], add: impl Fn(&mut T, &T)) -> Vec<T> {
        // The sum of a group with one callee follows from that callee's. Only where paths fork can they meet again.
        let mut is_needed = vec![false; self.members.len()];
        let mut forks = Vec::new();
        for &root in roots {
            let mut group = self.group_of[root];
            while !mem::replace(&mut is_needed[group], true) {
                match self.graph.successors(group) {
                    [] => {}
                    [only] => group = *only,
                    several => forks.push(several),
                }
            }
        }
        forks.sort_unstable();
        forks.dedup();

        let add_group = |sum: &mut T, group: usize| self.members[group].iter().for_each(|&it| add(sum, &values[it]));
        let mut below_forks = HashMap::default();
        let mut reachers = vec![0; self.members.len()];
        for batch in forks.chunks(u128::BITS as usize) {
            let mut by_reachers = HashMap::<u128, T>::default();
            for group in self.mark_reachers(batch, &mut reachers) {
                add_group(by_reachers.entry(mem::take(&mut reachers[group])).or_default(), group);
            }
            for (bit, &fork) in batch.iter().enumerate() {
                let sum = below_forks.entry(fork).or_default();
                by_reachers.iter().filter(|(bits, _)| *bits >> bit & 1 == 1).for_each(|(_, part)| add(sum, part));
            }
        }

        let mut sums = HashMap::<usize, T>::default();
        for group in (0..self.members.len()).filter(|&group| is_needed[group]) {
            let mut sum = match self.graph.successors(group) {
                [] => T::default(),
                [only] => sums[only].clone(),
                several => T::clone(&below_forks[several]),
            };
            add_group(&mut sum, group);
            sums.insert(group, sum);
        }
        roots.iter().map(|&root| sums[&self.group_of[root]].clone()).collect()
    }

    /// Gives each group a bit for each of `forks` that reaches it, and lists the groups that have any.
    fn mark_reachers(&self, forks: &[&[usize]], reachers: &mut [u128]) -> Vec<usize> {
        let mut open = BinaryHeap::new();
        for (bit, fork) in forks.iter().enumerate() {
            mark(fork, 1 << bit, reachers, &mut open);
        }
        // Callers come first, so a group has all its bits when it passes them on.
        let mut reached = Vec::new();
        while let Some(group) = open.pop() {
            mark(self.graph.successors(group), reachers[group], reachers, &mut open);
            reached.push(group);
        }
        reached
    }
}

fn mark(groups: &[usize], bits: u128, reachers: &mut [u128], open: &mut BinaryHeap<usize>) {
    for &group in groups {
        if reachers[group] == 0 {
            open.push(group);
        }
        reachers[group] |= bits;
    }
}
