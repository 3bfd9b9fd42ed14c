//! The public call graph. It takes its edges from the reference graph, and adds the call instructions and functions of
//! the tree.

use std::sync::OnceLock;

use foldhash::{HashMap, HashSet};

use super::summary::Summaries;
use crate::analysis::graph::{Graph, Lists};
use crate::analysis::references::{CallTarget, EntityId, References};
use crate::analysis::scope::{Observer, Scope};
use crate::ast::{Function, Instruction, Item, Module, Statement};
use crate::table::InstructionSet;
use crate::view::Control;

/// The calls of a module.
///
/// The methods take a function's name, and return its definition, or its prototype if it has no body. An alias stands
/// for its target. A name that is not a function's has no calls and no callers.
#[derive(Debug)]
pub struct CallGraph<'m, I> {
    nodes: HashMap<&'m str, usize>,
    /// The function of each node. The other nodes are aliases, lists and tables, through which many calls share edges.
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
    /// Whether the call goes through a pointer.
    pub is_indirect: bool,
    /// The node of the graph that the call leads to. `None` if the callee has no declaration.
    target: Option<usize>,
}

impl<I> Clone for Call<'_, I> {
    fn clone(&self) -> Self {
        *self
    }
}

impl<I> Copy for Call<'_, I> {}

impl<I: InstructionSet> Module<I> {
    /// Finds which function calls which.
    ///
    /// ```
    /// let module = ptx_instr::parse(".func leaf() {} .func helper() { call leaf; } .entry k() { call helper; }")?;
    /// let graph = module.call_graph();
    /// assert_eq!(graph.callers("leaf")[0].name, "helper");
    /// assert_eq!(graph.reachable("k").len(), 3);
    /// assert!(!graph.is_recursive("helper"));
    /// # Ok::<(), ptx_instr::PtxParseError>(())
    /// ```
    pub fn call_graph(&self) -> CallGraph<'_, I> {
        // The functions are added before the walk, so that they get the first nodes, in the order of declaration.
        let mut references = References::default();
        let mut nodes = HashMap::default();
        let mut functions = Vec::new();
        for function in self.function_declarations() {
            let node = references.add_function(function);
            if nodes.insert(function.name.as_str(), node).is_none() {
                functions.push(Some(function));
            } else if function.body.is_some() {
                functions[node] = Some(function);
            }
        }
        let mut sites = CallSites { references, caller: 0, found: Vec::new(), summaries: Summaries::default() };
        self.observe(&mut sites);

        let mut edges = Vec::new();
        let mut calls = Vec::new();
        let mut calls_unknown_code = vec![false; functions.len()];
        let any_function = sites.references.any_function();
        for (caller, call) in sites.found {
            let target = match call {
                Some((_, CallTarget::Direct(callee))) => (callee < functions.len()).then_some(callee),
                Some((_, CallTarget::Listed(list))) => Some(list),
                Some((_, CallTarget::Unlisted)) | None => Some(any_function),
            };
            calls_unknown_code[caller] |= target.is_none_or(|target| target == any_function);
            edges.extend(target.map(|target| (caller, target)));
            if let Some((instruction, stated)) = call {
                let is_indirect = !matches!(stated, CallTarget::Direct(_));
                calls.push((caller, Call { instruction, is_indirect, target }));
            }
        }
        let graph = sites.references.call_graph(edges);
        functions.resize(graph.node_count(), None);
        sites.references.aliases().for_each(|alias| functions[alias] = None);

        let components = graph.components();
        let is_on_cycle = graph.on_cycles(&components);
        let calls = Lists::grouped(functions.len(), &calls);
        let reversed = OnceLock::new();
        CallGraph { nodes, functions, graph, reversed, calls, calls_unknown_code, components, is_on_cycle }
    }
}

/// Builds the reference graph, and keeps the call instructions, which that graph does not.
struct CallSites<'m, I> {
    references: References,
    caller: EntityId,
    /// Each call with its caller. `None` is a statement that is not understood, and so may call any function.
    found: Vec<(EntityId, Option<CallSite<'m, I>>)>,
    summaries: Summaries,
}

type CallSite<'m, I> = (&'m Instruction<I>, CallTarget);

impl<'m, I: InstructionSet> Observer<'m, I> for CallSites<'m, I> {
    fn item(&mut self, item: &'m Item<I>, scope: &Scope<'m, I>) {
        self.references.item(item, scope);
    }

    fn function(&mut self, function: &'m Function<I>) {
        self.caller = self.references.add_function(function);
    }

    fn statement(&mut self, statement: &'m Statement<I>, scope: &Scope<'m, I>) {
        let target = self.references.add_statement(statement, scope);
        let is_unknown = match statement {
            Statement::Instruction(instruction) => {
                self.found.extend(target.map(|target| (self.caller, Some((instruction, target)))));
                self.summaries.of(instruction).effects(instruction).control == Control::Unknown
            }
            _ => matches!(statement, Statement::Invalid(_)),
        };
        if is_unknown {
            self.found.push((self.caller, None));
        }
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
    /// For an indirect call, these are the members of its list or table. With only a `.callprototype`, they are all
    /// functions whose address the module takes.
    pub fn targets(&self, call: &Call<'m, I>) -> Vec<&'m Function<I>> {
        self.functions_at(self.nearest_functions(&self.graph, call.target.as_slice()))
    }

    /// The functions that a function may call directly, in one step.
    pub fn callees(&self, name: &str) -> Vec<&'m Function<I>> {
        self.neighbours(&self.graph, name)
    }

    /// The functions that may call a function.
    pub fn callers(&self, name: &str) -> Vec<&'m Function<I>> {
        self.neighbours(self.reversed.get_or_init(|| self.graph.reversed()), name)
    }

    /// A function and all functions that may run during a call of it.
    pub fn reachable(&self, name: &str) -> Vec<&'m Function<I>> {
        self.functions_at(self.graph.depth_first(self.node(name)).preorder)
    }

    /// Whether a function may call itself, directly or through others.
    pub fn is_recursive(&self, name: &str) -> bool {
        self.node(name).is_some_and(|node| self.is_on_cycle[node])
    }

    /// Whether a function may have callees that are not listed.
    ///
    /// That is true if the function has a call through a `.callprototype`, a call of an undeclared name, an unparsed
    /// statement, or an instruction without facts. The last two count as calling the functions that they name, and
    /// every function whose address is taken.
    pub fn has_unknown_callees(&self, name: &str) -> bool {
        self.node(name).is_some_and(|node| self.calls_unknown_code[node])
    }

    /// All functions, callees before their callers. Functions that call each other are in one group.
    pub fn bottom_up(&self) -> impl Iterator<Item = Vec<&'m Function<I>>> {
        self.components.iter().map(|component| self.functions_at(component.to_vec())).filter(|group| !group.is_empty())
    }

    /// The node of the function `name`, or of its target if `name` is an alias.
    fn node(&self, name: &str) -> Option<usize> {
        self.nearest_functions(&self.graph, &[*self.nodes.get(name)?]).pop()
    }

    fn neighbours(&self, graph: &Graph, name: &str) -> Vec<&'m Function<I>> {
        let Some(node) = self.node(name) else { return Vec::new() };
        self.functions_at(self.nearest_functions(graph, graph.successors(node)))
    }

    /// The first function nodes on each path from `starts`. The search passes through aliases, lists and tables.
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
