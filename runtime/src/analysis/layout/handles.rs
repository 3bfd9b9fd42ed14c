//! How many textures, samplers or surfaces each kernel uses.

use foldhash::HashMap;

use super::reach::Reach;
use super::references::{NodeId, References};
use crate::vocabulary::ScalarType;

/// For each of `kernels`, the number of variables of this type that it or its callees name. Zero for all, if the whole
/// module has no more than `harmless`.
pub(crate) fn count_handles(
    references: &References,
    kernels: &[NodeId],
    ty: ScalarType,
    harmless: usize,
) -> Vec<usize> {
    if references.nodes.iter().filter(|node| node.handle == Some(ty)).count() <= harmless {
        return vec![0; kernels.len()];
    }
    let reach = Reach::new(references, &references.graph_through_pointers(), |node| node.handle == Some(ty));
    let mut counts = HashMap::default();
    let sets = kernels.iter().map(|kernel| reach.set_of(*kernel));
    sets.map(|set| *counts.entry(set).or_insert_with(|| reach.variables(set).len())).collect()
}
