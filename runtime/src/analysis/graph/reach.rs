//! Sums over the nodes that each of many roots reaches, without a search from each root. This gives each kernel its
//! shared memory and its figures.
//!
//! Each node gets the set of what it reaches, and sets share their common parts. That takes nearly linear time where a
//! node reaches about the same as its successors do, as in chains, trees and layers. No linear algorithm is known for
//! every graph. Here the worst case is a step for each edge and each 64 members, and memory stays linear.

use super::sets::{Set, Sets, WORD};
use super::{Graph, Lists};

/// The sets may store this many subtrees and unions for each node and edge. Beyond that, the members are split.
const STORED_PER_ELEMENT: usize = 8;

impl Graph {
    /// For each of `roots`, the sum over the `members` that it reaches, itself included. Each member is counted once.
    ///
    /// `add_member` adds one node to a sum, and `add` appends the sum of later members. The order of `members` is kept,
    /// so the addition need not be commutative.
    pub(crate) fn sums_reached<T: Clone + Default>(
        &self,
        roots: &[usize],
        members: &[usize],
        add_member: impl Fn(&mut T, usize),
        add: impl Fn(&mut T, &T),
    ) -> Vec<T> {
        let limit = STORED_PER_ELEMENT * (self.node_count() + self.successors.members().len());
        self.sums_within(limit, roots, members, add_member, add)
    }

    /// Splits `members` into batches that are small enough for the sets to store at most `limit` entries.
    fn sums_within<T: Clone + Default>(
        &self,
        limit: usize,
        roots: &[usize],
        members: &[usize],
        add_member: impl Fn(&mut T, usize),
        add: impl Fn(&mut T, &T),
    ) -> Vec<T> {
        let mut sums = vec![T::default(); roots.len()];
        if members.is_empty() {
            return sums;
        }
        let components = self.components();
        let mut batches = vec![members];
        while let Some(batch) = batches.pop() {
            if let Some((sets, of_roots)) = self.sets_reached(limit, &components, roots, batch) {
                let parts = sets.folds(&of_roots, &|sum, index| add_member(sum, batch[index]), &add);
                sums.iter_mut().zip(parts).for_each(|(sum, part)| add(sum, &part));
            } else {
                let (first, second) = batch.split_at(batch.len() / 2);
                batches.extend([second, first]);
            }
        }
        sums
    }

    /// For each root, the set of the indices of the `members` that it reaches, itself included. `None` if the sets
    /// outgrow `limit`.
    fn sets_reached(
        &self,
        limit: usize,
        components: &Lists<usize>,
        roots: &[usize],
        members: &[usize],
    ) -> Option<(Sets, Vec<Set>)> {
        let mut indices = vec![None; self.node_count()];
        for (index, &member) in members.iter().enumerate() {
            indices[member] = Some(index);
        }
        let mut sets = Sets::new(members.len());
        // What each node reaches by one edge or more.
        let mut below = vec![Set::EMPTY; self.node_count()];
        let mut added = Vec::new();
        for component in components.iter() {
            let mut set = Set::EMPTY;
            for &successor in component.iter().flat_map(|&node| self.successors(node)) {
                set = sets.union(set, below[successor]);
                added.extend(indices[successor]);
                if sets.stored() > limit && members.len() > WORD {
                    return None;
                }
            }
            added.sort_unstable();
            set = sets.change(set, &[], &added);
            added.clear();
            component.iter().for_each(|&node| below[node] = set);
        }
        let of_roots = roots.iter().map(|&root| sets.change(below[root], &[], indices[root].as_slice())).collect();
        Some((sets, of_roots))
    }
}

#[cfg(test)]
mod tests {
    use super::Graph;

    #[test]
    fn sums_are_those_of_a_search_from_each_root() {
        const NODES: usize = 700;
        let scatter = |number: usize| (number as u64).wrapping_mul(0x9E37_79B9_7F4A_7C15).rotate_left(24) as usize;
        let edges = (4..4 * NODES).map(|edge| (edge / 4, scatter(edge) % (edge / 4)));
        let graph = Graph::new(NODES, edges.chain([(40, 50), (50, 40), (7, 7)]));
        let members: Vec<_> = (0..NODES).map(|index| index * 1237 % NODES).filter(|node| node % 7 != 3).collect();
        let roots: Vec<_> = (0..NODES).step_by(10).collect();
        for limit in [0, 3000, usize::MAX] {
            let lists = graph.sums_within(limit, &roots, &members, Vec::push, |list, later| list.extend(later));
            for (&root, list) in roots.iter().zip(lists) {
                let search = graph.depth_first([root]);
                assert_eq!(list, Vec::from_iter(members.iter().copied().filter(|&node| search.reaches(node))));
            }
        }
    }
}
