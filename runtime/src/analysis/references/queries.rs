//! The questions that the reference graph answers. Each follows its own selection of the edges.

use foldhash::HashSet;

use super::{Edge, EdgeKind, EntityId, EntityKind, Key, References};
use crate::analysis::graph::Graph;
use crate::ast::Name;
use crate::text::split_index;

impl References {
    /// Whether an instruction or an initialiser names this function, or this variable at module scope.
    pub(crate) fn is_named(&self, name: &Name) -> bool {
        self.id_of(name).is_some_and(|id| self.entities[id].is_named)
    }

    /// The names at module scope whose initialiser or body takes the address of a function.
    pub(crate) fn address_takers(&self) -> HashSet<&str> {
        self.edges.iter().filter(|edge| self.takes_address(edge)).map(|edge| self.entities[edge.from].name()).collect()
    }

    /// The graph with an edge from each entity to all that it needs.
    pub(crate) fn needs(&self) -> Graph {
        let mut edges: Vec<_> = self.edges.iter().map(|edge| (edge.from, edge.to)).collect();
        // A member of a range needs its stem, which has the edges to the rest of the declaration.
        for (id, entity) in self.entities.iter().enumerate() {
            let member = entity.global_name.as_ref().filter(|global| global.index.is_some());
            edges.extend(member.and_then(|member| self.id_of(&member.name)).map(|stem| (id, stem)));
        }
        self.graph_with_listed_ranges(edges)
    }

    /// The names at module scope that a module must keep for `roots` to stay valid, with the roots themselves.
    ///
    /// A range goes by its stem. All that an unparsed item may refer to is needed too.
    pub(crate) fn needed_by<'a>(&'a self, roots: Vec<&'a str>, needs: &Graph) -> HashSet<&'a str> {
        let keys = roots.iter().map(|root| Key::global(&Name::trusted(root))).chain([Key::unparsed_items()]);
        // A set, and not a mark for each entity, so that the time depends only on what is reached.
        let mut reached: HashSet<_> = keys.filter_map(|key| self.ids.get(&key).copied()).collect();
        let mut pending = Vec::from_iter(reached.iter().copied());
        while let Some(id) = pending.pop() {
            pending.extend(needs.successors(id).iter().filter(|next| reached.insert(**next)));
        }
        reached.into_iter().filter_map(|id| self.entities.get(id)).map(|entity| entity.name()).chain(roots).collect()
    }

    /// The node that leads to every function whose address is taken, in the graphs that follow calls through pointers.
    pub(crate) fn any_function(&self) -> usize {
        self.entities.len()
    }

    /// The call graph. `calls` has an edge from each caller to a function, a list, a table or [`Self::any_function`].
    ///
    /// This adds the edges from those lists and tables to their members, and from each alias to its target.
    pub(crate) fn call_graph(&self, mut calls: Vec<(EntityId, usize)>) -> Graph {
        for edge in self.edges.iter().filter(|edge| self.entities[edge.to].is_function()) {
            let is_member = self.entities[edge.from].kind == EntityKind::Data
                && matches!(edge.kind, EdgeKind::Names | EdgeKind::Lists);
            if is_member || self.is_valid_alias(edge) {
                calls.push((edge.from, edge.to));
            }
            let may_take_address = edge.kind == EdgeKind::MayName && self.entities[edge.to].kind == EntityKind::Func;
            if may_take_address || self.takes_address(edge) {
                calls.push((self.any_function(), edge.to));
            }
        }
        self.graph_with_listed_ranges(calls)
    }

    /// The prototypes that an `.alias` makes stand for another function.
    pub(crate) fn aliases(&self) -> impl Iterator<Item = EntityId> {
        self.edges.iter().filter(|edge| self.is_valid_alias(edge)).map(|edge| edge.from)
    }

    /// The functions and variables that ptxas takes each function to need, without following calls through pointers.
    pub(crate) fn direct_graph(&self) -> Graph {
        Graph::new(self.entities.len(), self.direct_edges())
    }

    /// [`Self::direct_graph`] with ptxas's rule for calls through pointers, which is coarser than the call graph's.
    ///
    /// Such a call may reach any function whose address is taken, whatever its signature or its list of targets says.
    pub(crate) fn graph_through_pointers(&self) -> Graph {
        let any_function = self.any_function();
        let mut edges: Vec<_> = self.direct_edges().collect();
        let callers = (0..self.entities.len()).filter(|&id| self.entities[id].calls_through_pointer);
        edges.extend(callers.map(|caller| (caller, any_function)));
        for edge in self.edges.iter().filter(|edge| self.takes_address(edge)) {
            // For ptxas, to take one function's address is the same as to call through a pointer.
            edges.push((edge.from, any_function));
            // ptxas drops a table in a body if nothing names it, but keeps every table at module scope.
            let holder = &self.entities[edge.from];
            if holder.owner.is_none() || holder.is_named {
                edges.push((any_function, edge.to));
            }
        }
        Graph::new(any_function + 1, edges)
    }

    fn direct_edges(&self) -> impl Iterator<Item = (EntityId, EntityId)> {
        let is_followed = |edge: &&Edge| match edge.kind {
            EdgeKind::Calls | EdgeKind::Aliases => true,
            EdgeKind::Names => self.entities[edge.to].kind == EntityKind::Data,
            // A `.shared` variable in a body takes room even if nothing names it.
            EdgeKind::Declares => self.entities[edge.to].shared.is_some(),
            EdgeKind::Lists | EdgeKind::MayName | EdgeKind::SharesDeclaration => false,
        };
        self.edges.iter().filter(is_followed).map(|edge| (edge.from, edge.to))
    }

    /// Whether the edge takes the address of a `.func`. A kernel's address serves only to launch it as another grid.
    fn takes_address(&self, edge: &Edge) -> bool {
        edge.kind == EdgeKind::Names && self.entities[edge.to].kind == EntityKind::Func
    }

    /// Whether the edge is an `.alias` from a function without a body to another function.
    fn is_valid_alias(&self, edge: &Edge) -> bool {
        let (alias, target) = (&self.entities[edge.from], &self.entities[edge.to]);
        edge.kind == EdgeKind::Aliases && alias.is_function() && !alias.is_defined && target.is_function()
    }

    /// The graph of `edges`, in which each `.calltargets` list also leads to the functions of its ranges.
    ///
    /// The functions `f0`, `f1`, ... get a chain of extra nodes, each of which leads to one function and to the node
    /// before it. A range then needs only one edge, however many functions it has.
    fn graph_with_listed_ranges(&self, mut edges: Vec<(usize, usize)>) -> Graph {
        let functions = self.entities.iter().enumerate().filter(|(_, entity)| entity.is_function());
        let mut numbered: Vec<_> = functions.filter_map(|(id, it)| Some((split_index(it.name())?, id))).collect();
        numbered.sort_unstable();
        let first_link = self.any_function() + 1;
        // The node of the last function before `end` in `numbered`, if that function has this stem.
        let link_before = |end: usize, stem: &str| {
            let ((last_stem, _), _) = numbered[..end].last()?;
            (*last_stem == stem).then_some(first_link + end - 1)
        };
        for (rank, &((stem, _), function)) in numbered.iter().enumerate() {
            edges.push((first_link + rank, function));
            edges.extend(link_before(rank, stem).map(|previous| (first_link + rank, previous)));
        }
        for range in &self.listed_ranges {
            let end = numbered.partition_point(|(member, _)| *member < (range.stem.as_str(), range.count));
            edges.extend(link_before(end, &range.stem).map(|last| (range.list, last)));
        }
        Graph::new(first_link + numbered.len(), edges)
    }
}
