//! Strongly connected components, by Kosaraju's two searches.

use super::{Graph, Lists, NONE};

impl Graph {
    /// The strongly connected components. Each comes after the components that it reaches, so callees come first.
    pub(crate) fn components(&self) -> Lists<usize> {
        let finished = self.reversed().depth_first(0..self.node_count()).postorder;
        // In this order, each root reaches only its own component and those that were found before.
        let search = self.depth_first(finished.into_iter().rev());
        let mut components = Lists::new();
        for (rank, &node) in search.preorder.iter().enumerate() {
            components.push(node);
            if search.parent.get(rank + 1).is_none_or(|&parent| parent == NONE) {
                components.finish_list();
            }
        }
        components
    }

    /// For each node, whether it lies on a cycle. `components` is the result of [`components`](Self::components).
    pub(crate) fn on_cycles(&self, components: &Lists<usize>) -> Vec<bool> {
        let mut is_on_cycle = vec![false; self.node_count()];
        for component in components.iter() {
            for &node in component {
                is_on_cycle[node] = component.len() > 1 || self.successors(node).contains(&node);
            }
        }
        is_on_cycle
    }
}
