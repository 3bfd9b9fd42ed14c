//! Immutable sets of numbers that share their common parts (hash-consed tries), for the dataflow analyses.
//!
//! A bit vector for each block would cost blocks times registers. A set here is a tree over words of 64 bits, and
//! equal subtrees are one node. So a set costs only where it differs from others, and equal sets have equal handles.
//! Recursion goes no deeper than the logarithm of the largest member.

use std::ops::{Add, Range};

use foldhash::HashMap;

pub(super) const WORD: usize = u64::BITS as usize;
/// How many subtrees an inner node has.
const FAN_OUT: usize = 8;

/// A handle to a set in a [`Sets`], or to a subtree of a set.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub(crate) struct Set(u32);

impl Set {
    pub(crate) const EMPTY: Self = Self(0);

    fn index(self) -> usize {
        self.0 as usize
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
enum Node {
    Empty,
    Word { index: u32, bits: u64 },
    Inner([Set; FAN_OUT]),
}

/// The arena that owns the sets, and caches their unions.
#[derive(Clone, Debug)]
pub(crate) struct Sets {
    nodes: Vec<Node>,
    handles: HashMap<Node, Set>,
    unions: HashMap<(Set, Set), Set>,
    /// How many numbers a whole tree spans.
    capacity: usize,
}

impl Sets {
    /// Makes an arena for sets whose members are below `limit`.
    pub(crate) fn new(limit: usize) -> Self {
        let mut capacity = WORD;
        while capacity < limit {
            capacity *= FAN_OUT;
        }
        Self { nodes: vec![Node::Empty], handles: HashMap::default(), unions: HashMap::default(), capacity }
    }

    /// How many subtrees and unions are stored.
    pub(super) fn stored(&self) -> usize {
        self.nodes.len() + self.unions.len()
    }

    /// `set` without the `removed` ranges, each a start and an end, and then with `added`. Both lists must be sorted.
    pub(crate) fn change(&mut self, set: Set, removed: &[(usize, usize)], added: &[usize]) -> Set {
        self.change_within(set, 0..self.capacity, removed, added)
    }

    fn change_within(
        &mut self,
        mut set: Set,
        span: Range<usize>,
        mut removed: &[(usize, usize)],
        mut added: &[usize],
    ) -> Set {
        if removed.first().is_some_and(|&(start, end)| start <= span.start && span.end <= end) {
            set = Set::EMPTY;
        }
        if added.is_empty() && (removed.is_empty() || set == Set::EMPTY) {
            return set;
        }
        if span.len() == WORD {
            let mut bits = self.bits(set);
            for &(start, end) in removed {
                bits &= !mask(start..end, span.start);
            }
            for member in added {
                bits |= 1 << (member - span.start);
            }
            return self.intern(Node::Word { index: (span.start / WORD) as u32, bits });
        }
        let old = self.children(set);
        let mut new = old;
        for (child, part) in new.iter_mut().zip(parts(span)) {
            if added.first().is_none_or(|&next| next >= part.end)
                && removed.first().is_none_or(|next| next.0 >= part.end)
            {
                continue;
            }
            let own_added;
            (own_added, added) = added.split_at(added.partition_point(|&member| member < part.end));
            // A run may go on into the next part.
            let own_removed = &removed[..removed.partition_point(|&(start, _)| start < part.end)];
            removed = &removed[own_removed.partition_point(|&(_, end)| end <= part.end)..];
            *child = self.change_within(*child, part, own_removed, own_added);
        }
        if new == old { set } else { self.intern(Node::Inner(new)) }
    }

    pub(crate) fn union(&mut self, one: Set, other: Set) -> Set {
        let (one, other) = (one.min(other), one.max(other));
        if one == Set::EMPTY || one == other {
            return other;
        }
        if let Node::Word { index, bits } = self.nodes[one.index()] {
            return self.intern(Node::Word { index, bits: bits | self.bits(other) });
        }
        if let Some(&known) = self.unions.get(&(one, other)) {
            return known;
        }
        let mut children = self.children(one);
        for (child, other_child) in children.iter_mut().zip(self.children(other)) {
            *child = self.union(*child, other_child);
        }
        let union = self.intern(Node::Inner(children));
        self.unions.insert((one, other), union);
        union
    }

    pub(crate) fn contains(&self, mut set: Set, member: usize) -> bool {
        let mut width = self.capacity;
        while let Node::Inner(children) = &self.nodes[set.index()] {
            width /= FAN_OUT;
            set = children[member / width % FAN_OUT];
        }
        self.bits(set) >> (member % WORD) & 1 == 1
    }

    /// The members, in ascending order.
    pub(crate) fn members(&self, set: Set) -> Vec<usize> {
        self.members_in(set, 0..self.capacity)
    }

    /// The members within `range`, in ascending order.
    pub(crate) fn members_in(&self, set: Set, range: Range<usize>) -> Vec<usize> {
        let mut found = Vec::new();
        self.collect(set, 0..self.capacity, &range, &mut |_| true, &mut found);
        found
    }

    /// Like `members_in`, but may skip members that an earlier call with the same `seen` has returned. All such calls
    /// together take linear time.
    pub(crate) fn new_members_in(&self, set: Set, range: Range<usize>, seen: &mut Vec<bool>) -> Vec<usize> {
        seen.resize(self.nodes.len(), false);
        let mut is_new = |subtree: Set| !std::mem::replace(&mut seen[subtree.index()], true);
        let mut found = Vec::new();
        self.collect(set, 0..self.capacity, &range, &mut is_new, &mut found);
        found
    }

    /// Appends the members within `range`, which is empty or overlaps `span`, to `found`. A subtree that lies wholly in
    /// `range` is skipped unless `enters` accepts it.
    fn collect(
        &self,
        set: Set,
        span: Range<usize>,
        range: &Range<usize>,
        enters: &mut dyn FnMut(Set) -> bool,
        found: &mut Vec<usize>,
    ) {
        let is_inside = range.start <= span.start && span.end <= range.end;
        if range.is_empty() || (is_inside && !enters(set)) {
            return;
        }
        match self.nodes[set.index()] {
            Node::Empty => {}
            Node::Word { bits, .. } => found.extend(ones(bits & mask(range.clone(), span.start), span.start)),
            Node::Inner(children) => {
                for (child, part) in children.into_iter().zip(parts(span)) {
                    if child != Set::EMPTY && range.start < part.end && part.start < range.end {
                        self.collect(child, part, range, enters, found);
                    }
                }
            }
        }
    }

    /// For each of `sets`, the sum of its members' weights.
    pub(crate) fn sums<T: Copy + Default + Add<Output = T>>(
        &self,
        sets: &[Set],
        weight: impl Fn(usize) -> T,
    ) -> Vec<T> {
        self.folds(sets, &|sum: &mut T, member| *sum = *sum + weight(member), &|sum, part| *sum = *sum + *part)
    }

    /// For each of `sets`, the result of adding its members to the default in ascending order.
    ///
    /// A subtree that several sets share is added up once. So `add`, which appends the result for later members, must
    /// be associative. It need not be commutative.
    pub(super) fn folds<T: Clone + Default>(
        &self,
        sets: &[Set],
        add_member: &impl Fn(&mut T, usize),
        add: &impl Fn(&mut T, &T),
    ) -> Vec<T> {
        let mut known = vec![None; self.nodes.len()];
        sets.iter().map(|&set| self.fold(set, add_member, add, &mut known).clone()).collect()
    }

    fn fold<'k, T: Default>(
        &self,
        set: Set,
        add_member: &impl Fn(&mut T, usize),
        add: &impl Fn(&mut T, &T),
        known: &'k mut [Option<T>],
    ) -> &'k T {
        let sum = known[set.index()].take().unwrap_or_else(|| {
            let mut sum = T::default();
            match self.nodes[set.index()] {
                Node::Empty => {}
                Node::Word { index, bits } => ones(bits, index as usize * WORD).for_each(|it| add_member(&mut sum, it)),
                Node::Inner(children) => {
                    for child in children.into_iter().filter(|&child| child != Set::EMPTY) {
                        add(&mut sum, self.fold(child, add_member, add, known));
                    }
                }
            }
            sum
        });
        known[set.index()].insert(sum)
    }

    fn bits(&self, set: Set) -> u64 {
        if let Node::Word { bits, .. } = self.nodes[set.index()] { bits } else { 0 }
    }

    fn children(&self, set: Set) -> [Set; FAN_OUT] {
        if let Node::Inner(children) = self.nodes[set.index()] { children } else { [Set::EMPTY; FAN_OUT] }
    }

    fn intern(&mut self, node: Node) -> Set {
        if matches!(node, Node::Word { bits: 0, .. }) || node == Node::Inner([Set::EMPTY; FAN_OUT]) {
            return Set::EMPTY;
        }
        *self.handles.entry(node).or_insert_with(|| {
            self.nodes.push(node);
            Set(u32::try_from(self.nodes.len() - 1).expect("memory ends before the handles do"))
        })
    }
}

/// What each subtree of an inner node spans.
fn parts(span: Range<usize>) -> impl Iterator<Item = Range<usize>> {
    let width = span.len() / FAN_OUT;
    (0..FAN_OUT).map(move |index| span.start + index * width..span.start + (index + 1) * width)
}

/// The bits of `range` in the word that starts at `base`. The range starts before the word's end.
fn mask(range: Range<usize>, base: usize) -> u64 {
    let below = |limit: usize| if limit >= base + WORD { u64::MAX } else { (1 << limit.saturating_sub(base)) - 1 };
    below(range.end) & !below(range.start)
}

/// The members in the word that starts at `base`.
fn ones(mut bits: u64, base: usize) -> impl Iterator<Item = usize> {
    std::iter::from_fn(move || {
        if bits == 0 {
            return None;
        }
        let lowest = bits.trailing_zeros() as usize;
        bits &= bits - 1;
        Some(base + lowest)
    })
}

#[cfg(test)]
mod tests {
    use std::collections::BTreeSet;

    use super::{Set, Sets};

    /// The generated functions of the test suite are too small for deep trees.
    #[test]
    fn deep_trees_hold_what_plain_sets_do() {
        const LIMIT: usize = 5000;
        let mut sets = Sets::new(LIMIT);
        let mut all = vec![(Set::EMPTY, BTreeSet::new())];
        for round in 1..200 {
            let spread = |factor: usize, limit: usize| round * round * factor % limit;
            let start = spread(131, LIMIT);
            let removed = [(start / 2, start / 2 + start.min(2) / 2), (start, start + spread(17, 1500))];
            let added = BTreeSet::from_iter((1..20).map(|factor| spread(factor * 37, LIMIT)));
            let (one, other) = (&all[round - 1], &all[spread(7, 1009) % round]);

            let union = sets.union(one.0, other.0);
            let set = sets.change(union, &removed, &Vec::from_iter(added.clone()));
            let mut plain = &one.1 | &other.1;
            plain.retain(|member| !removed.iter().any(|&(start, end)| (start..end).contains(member)));
            plain.extend(added);

            assert_eq!(sets.change(Set::EMPTY, &[], &Vec::from_iter(plain.clone())), set);
            assert_eq!(sets.members_in(set, start / 3..start), Vec::from_iter(plain.range(start / 3..start).copied()));
            assert_eq!(sets.sums(&[set], |member| member), [plain.iter().sum()]);
            assert!((round % 50..LIMIT).step_by(50).all(|it| sets.contains(set, it) == plain.contains(&it)));
            all.push((set, plain));
        }
    }
}
