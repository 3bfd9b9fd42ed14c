//! Which variables of one kind each kernel reaches, without a walk over all its callees for each.

use foldhash::{HashMap, HashSet};

use super::references::{Node, NodeId, References};
use crate::analysis::graph::Graph;

/// A set with no more variables and subsets than this is copied into those that contain it. A larger one is shared.
const COPIED: usize = 32;

/// Stands for a set of variables. Nodes that reach the same variables mostly have the same one.
pub(super) type SetId = usize;

#[derive(Clone, Default, PartialEq, Eq, Hash)]
struct Set {
    variables: Vec<NodeId>,
    subsets: Vec<SetId>,
}

pub(super) struct Reach {
    /// The first is empty.
    sets: Vec<Set>,
    set_of_node: Vec<SetId>,
}

impl Reach {
    pub(super) fn new(references: &References, graph: &Graph, is_of_kind: impl Fn(&Node) -> bool) -> Self {
        let mut reach = Self { sets: vec![Set::default()], set_of_node: vec![0; graph.node_count()] };
        let mut ids = HashMap::from_iter([(Set::default(), 0)]);
        let counts = |node: &NodeId| references.nodes.get(*node).is_some_and(&is_of_kind);
        for component in graph.components().iter() {
            let mut set = Set { variables: component.iter().copied().filter(counts).collect(), subsets: Vec::new() };
            for &needed in component.iter().flat_map(|node| graph.successors(*node)) {
                reach.include(reach.set_of_node[needed], &mut set);
            }
            for members in [&mut set.variables, &mut set.subsets] {
                members.sort_unstable();
                members.dedup();
            }
            let id = *ids.entry(set).or_insert_with_key(|set| {
                reach.sets.push(set.clone());
                reach.sets.len() - 1
            });
            for &node in component {
                reach.set_of_node[node] = id;
            }
        }
        reach
    }

    fn include(&self, id: SetId, set: &mut Set) {
        let Set { variables, subsets } = &self.sets[id];
        if variables.len() + subsets.len() <= COPIED {
            set.variables.extend(variables);
            set.subsets.extend(subsets);
        } else {
            set.subsets.push(id);
        }
    }

    pub(super) fn set_of(&self, node: NodeId) -> SetId {
        self.set_of_node[node]
    }

    /// The variables of a set, each once.
    pub(super) fn variables(&self, set: SetId) -> Vec<NodeId> {
        let mut variables = Vec::new();
        let mut seen = HashSet::default();
        let mut open = vec![set];
        while let Some(id) = open.pop() {
            variables.extend(&self.sets[id].variables);
            open.extend(self.sets[id].subsets.iter().filter(|subset| seen.insert(**subset)));
        }
        variables.sort_unstable();
        variables.dedup();
        variables
    }
}
