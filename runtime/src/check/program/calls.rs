//! The input of the whole-program checks: a module's functions, the notes on their bodies, and which kernel reaches
//! which.

use super::notes::{Body, Notes};
use crate::analysis::graph::{DepthFirst, Graph};
use crate::analysis::{EntityId, References};
use crate::ast::{Function, Name};

pub(super) struct Program<'m, I> {
    /// The definition of each function, or else its first prototype.
    pub(super) functions: Vec<&'m Function<I>>,
    /// The kernels that are defined.
    pub(super) kernels: Vec<(EntityId, &'m Function<I>)>,
    pub(super) bodies: Vec<(EntityId, Body)>,
    pub(super) references: References,
    /// What each function needs, with an edge to each function that a call through a pointer may reach.
    pub(super) graph: Graph,
    from_kernels: DepthFirst,
}

impl<'m, I> Program<'m, I> {
    pub(super) fn new(functions: Vec<&'m Function<I>>, notes: Notes) -> Self {
        let Notes { references, bodies, .. } = notes;
        let defined_kernels = functions.iter().filter(|function| function.is_kernel() && function.body.is_some());
        let kernels: Vec<_> = defined_kernels.filter_map(|it| Some((references.id_of(&it.name)?, *it))).collect();
        let bodies = bodies.into_iter().filter_map(|(name, body)| Some((references.id_of(&name)?, body))).collect();
        let graph = references.graph_through_pointers();
        let from_kernels = graph.depth_first(kernels.iter().map(|(id, _)| *id));
        Self { functions, kernels, bodies, references, graph, from_kernels }
    }

    pub(super) fn is_reached(&self, node: EntityId) -> bool {
        self.from_kernels.reaches(node)
    }

    pub(super) fn is_function_reached(&self, name: &Name) -> bool {
        self.references.id_of(name).is_some_and(|node| self.is_reached(node))
    }

    /// For each node of `graph`, the value of highest `rank` that `find` gives for any body that the node reaches, with
    /// the function of that body. On a tie, the node's own body wins.
    pub(super) fn highest_reached<'p, T: Copy>(
        &'p self,
        graph: &Graph,
        find: impl Fn(&'p Body) -> Option<T>,
        rank: impl Fn(T) -> u32,
    ) -> Vec<Option<(EntityId, T)>> {
        let mut highest = vec![None; graph.node_count()];
        for (node, body) in &self.bodies {
            highest[*node] = find(body).map(|found| (*node, found));
        }
        for component in graph.components().iter() {
            let callees = component.iter().flat_map(|node| graph.successors(*node));
            let candidates = component.iter().chain(callees).filter_map(|node| highest[*node]);
            let best = candidates.reduce(|best, next| if rank(next.1) > rank(best.1) { next } else { best });
            for node in component {
                highest[*node] = best;
            }
        }
        highest
    }
}
