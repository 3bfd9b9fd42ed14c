//! Which function calls which.

use std::sync::OnceLock;

use foldhash::{HashMap, HashSet};

use super::call_sites::{ANY_POINTER, CallSites};
use crate::analysis::graph::{Graph, Lists};
use crate::ast::{Function, Instruction, Module};
use crate::table::InstructionSet;

/// The calls of a module.
///
/// A function goes by its name, and stands for its definition or else its prototype. An alias stands for its target. A
/// name that is no function's has no calls and no callers.
#[derive(Debug)]
pub struct CallGraph<'m, I> {
    nodes: HashMap<&'m str, usize>,
    /// For each node. The others are aliases and sets of targets, through which many calls share their edges.
    functions: Vec<Option<&'m Function<I>>>,
    graph: Graph,
    reversed: OnceLock<Graph>,
    calls: Lists<Call<'m, I>>,
    calls_unknown_code: Vec<bool>,
    components: Lists<usize>,
    is_on_cycle: Vec<bool>,
}

/// One call instruction.
#[derive(Debug)]
pub struct Call<'m, I> {
    /// The call.
    pub instruction: &'m Instruction<I>,
    /// Whether it goes through a pointer.
    pub is_indirect: bool,
    pub(super) target: usize,
}

impl<I> Clone for Call<'_, I> {
    fn clone(&self) -> Self {
        *self
    }
}

impl<I> Copy for Call<'_, I> {}

impl<I: InstructionSet> Module<I> {
    /// Finds the calls.
    pub fn call_graph(&self) -> CallGraph<'_, I> {
        let CallSites { nodes, functions, edges, calls, unknown_callers, .. } = CallSites::of(self);
        let graph = Graph::new(functions.len(), edges);
        let components = graph.components();
        let mut is_on_cycle = vec![false; functions.len()];
        for component in components.iter() {
            for &node in component {
                is_on_cycle[node] = component.len() > 1 || graph.successors(node).contains(&node);
            }
        }
        let mut calls_unknown_code = vec![false; functions.len()];
        let through_any_pointer = calls.iter().filter(|(_, call)| call.target == ANY_POINTER);
        for caller in through_any_pointer.map(|(caller, _)| *caller).chain(unknown_callers) {
            calls_unknown_code[caller] = true;
        }
        let calls = Lists::grouped(functions.len(), &calls);
        let reversed = OnceLock::new();
        CallGraph { nodes, functions, graph, reversed, calls, calls_unknown_code, components, is_on_cycle }
    }
}

impl<'m, I> CallGraph<'m, I> {
    /// The kernels and functions, each once, in the order of their first declarations.
    pub fn functions(&self) -> impl Iterator<Item = &'m Function<I>> {
        self.functions.iter().copied().flatten()
    }

    /// The call instructions in a function, in order.
    pub fn calls(&self, name: &str) -> &[Call<'m, I>] {
        self.node(name).map_or(&[], |node| &self.calls[node])
    }

    /// The functions that one call may go to.
    ///
    /// For an indirect call those are the members of its list or table. With only a `.callprototype`, they are all whose
    /// address the module takes.
    pub fn targets(&self, call: &Call<'m, I>) -> Vec<&'m Function<I>> {
        self.functions_at(self.nearest_functions(&self.graph, &[call.target]))
    }

    /// The functions that a function may call itself.
    pub fn callees(&self, name: &str) -> Vec<&'m Function<I>> {
        self.neighbours(&self.graph, name)
    }

    /// The functions that may call a function.
    pub fn callers(&self, name: &str) -> Vec<&'m Function<I>> {
        self.neighbours(self.reversed.get_or_init(|| self.graph.reversed()), name)
    }

    /// A function and all that may run while it does.
    pub fn reachable(&self, name: &str) -> Vec<&'m Function<I>> {
        self.functions_at(self.graph.depth_first(self.node(name)).preorder)
    }

    /// Whether a function may call itself, directly or through others.
    pub fn is_recursive(&self, name: &str) -> bool {
        self.node(name).is_some_and(|node| self.is_on_cycle[node])
    }

    /// Whether a function may have callees that are not listed.
    ///
    /// So it is with a call through a `.callprototype` or of an undeclared name, an unparsed statement, or an instruction
    /// without facts. The last two count as calling the functions that they name, and any whose address is taken.
    pub fn has_unknown_callees(&self, name: &str) -> bool {
        self.node(name).is_some_and(|node| self.calls_unknown_code[node])
    }

    /// All functions, callees before their callers. Those that call each other are in one group.
    pub fn bottom_up(&self) -> impl Iterator<Item = Vec<&'m Function<I>>> {
        self.components.iter().map(|component| self.functions_at(component.to_vec())).filter(|group| !group.is_empty())
    }

    fn node(&self, name: &str) -> Option<usize> {
        self.nearest_functions(&self.graph, &[*self.nodes.get(name)?]).pop()
    }

    fn neighbours(&self, graph: &Graph, name: &str) -> Vec<&'m Function<I>> {
        let Some(node) = self.node(name) else { return Vec::new() };
        self.functions_at(self.nearest_functions(graph, graph.successors(node)))
    }

    /// The functions among `starts`, and those that the other nodes among them lead to.
    fn nearest_functions(&self, graph: &Graph, starts: &[usize]) -> Vec<usize> {
        let mut open = starts.to_vec();
        let mut seen = HashSet::default();
        let mut found = Vec::new();
        while let Some(node) = open.pop() {
            match self.functions[node] {
                _ if !seen.insert(node) => {}
                Some(_) => found.push(node),
                None => open.extend(graph.successors(node)),
            }
        }
        found
    }

    fn functions_at(&self, mut nodes: Vec<usize>) -> Vec<&'m Function<I>> {
        nodes.sort_unstable();
        nodes.into_iter().filter_map(|node| self.functions[node]).collect()
    }
}
