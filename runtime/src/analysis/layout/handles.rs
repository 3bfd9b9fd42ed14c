//! Counts the textures, samplers or surfaces that each kernel uses, for the checker's limits on them.

use crate::analysis::references::{EntityId, References};
use crate::vocabulary::ScalarType;

/// For each of `kernels`, the number of variables of type `ty` that the kernel or its callees name.
///
/// If the whole module has at most `limit` such variables, no kernel can exceed the limit, and all counts are left at
/// 0.
pub(crate) fn count_handles(references: &References, kernels: &[EntityId], ty: ScalarType, limit: usize) -> Vec<usize> {
    let handles: Vec<_> =
        (0..references.entities.len()).filter(|&id| references.entities[id].handle == Some(ty)).collect();
    if handles.len() <= limit {
        return vec![0; kernels.len()];
    }
    let graph = references.graph_through_pointers();
    graph.sums_reached(kernels, &handles, |count, _| *count += 1, |count, later| *count += later)
}
