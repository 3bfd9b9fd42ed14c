//! Totals and maxima over all the functions that a kernel reaches, without a separate search for each kernel.
//!
//! The library's figures and `LazyModule::find` use this to count what a kernel's callees contain.

use crate::analysis::References;
use crate::analysis::graph::{Graph, Lists};
use crate::ast::Name;

/// Which function may call which, by ptxas's rule for calls through pointers.
///
/// A function is identified by its index in the list of names given to [`new`](Self::new). A *group* is a strongly
/// connected component: functions that call each other. A group has a higher number than the groups that it calls.
pub struct Callees {
    /// The group of each function.
    group_of: Vec<usize>,
    /// The functions of each group. A group that stands for an alias or a variable has no functions.
    members: Lists<usize>,
    /// The groups that each group calls, in ascending order. Groups that lead to no function are left out.
    graph: Graph,
    is_recursive: Vec<bool>,
}

impl Callees {
    /// `functions` are the names of the functions that have a body. `references` must have seen all of them.
    pub fn new<'a>(references: &References, functions: impl Iterator<Item = &'a Name>) -> Self {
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

    /// For each function, whether it is one of `roots` or may run during a call of a root.
    pub(crate) fn reached_by(&self, roots: impl Iterator<Item = usize>) -> Vec<bool> {
        let search = self.graph.depth_first(roots.map(|root| self.group_of[root]));
        self.group_of.iter().map(|&group| search.reaches(group)).collect()
    }

    /// Computes a value for each group, callees first, and returns the value of each function's group.
    ///
    /// `join` gets the group's functions, whether they are recursive, and the values of the groups that they call.
    pub fn fold<T: Copy>(&self, join: impl Fn(&[usize], bool, &[T]) -> T) -> Vec<T> {
        let mut results = Vec::new();
        for (group, members) in self.members.iter().enumerate() {
            let callees: Vec<T> = self.graph.successors(group).iter().map(|&callee| results[callee]).collect();
            results.push(join(members, self.is_recursive[group], &callees));
        }
        self.group_of.iter().map(|&group| results[group]).collect()
    }

    /// For each of `roots`, the sum of `values` over the root and all functions that it reaches, each counted once.
    pub fn sums<T: Clone + Default>(&self, roots: &[usize], values: &[T], add: impl Fn(&mut T, &T)) -> Vec<T> {
        let mut own = vec![T::default(); self.members.len()];
        for (value, &group) in values.iter().zip(&self.group_of) {
            add(&mut own[group], value);
        }
        let groups: Vec<_> = (0..self.members.len()).filter(|&group| !self.members[group].is_empty()).collect();
        let roots: Vec<_> = roots.iter().map(|&root| self.group_of[root]).collect();
        self.graph.sums_reached(&roots, &groups, |sum, group| add(sum, &own[group]), &add)
    }
}
