//! How many textures, samplers or surfaces each kernel uses.

use crate::analysis::references::{EntityId, References};
use crate::vocabulary::ScalarType;

/// For each of `kernels`, the number of variables of this type that it or its callees name. Zero for all, if the whole
/// module has no more than `harmless`.
pub(crate) fn count_handles(
    references: &References,
    kernels: &[EntityId],
    ty: ScalarType,
    harmless: usize,
) -> Vec<usize> {
    let handles: Vec<_> =
        (0..references.entities.len()).filter(|&id| references.entities[id].handle == Some(ty)).collect();
    if handles.len() <= harmless {
        return vec![0; kernels.len()];
    }
    let graph = references.graph_through_pointers();
    graph.sums_reached(kernels, &handles, |count, _| *count += 1, |count, later| *count += later)
}
