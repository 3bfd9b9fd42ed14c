//! Sets of numbers that share what they have in common.
//!
//! A bit vector for each block would cost blocks times registers. A set here is a binary tree over words of 64 bits, and
//! equal subtrees are one node. So a set costs only where it differs from others, and equal sets have equal handles.
//! Recursion goes no deeper than the logarithm of the largest member.

use std::ops::Range;

use foldhash::HashMap;

const WORD: usize = u64::BITS as usize;

/// A set, or a subtree of one.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub(super) struct Set(u32);

impl Set {
    pub(super) const EMPTY: Self = Self(0);

    fn index(self) -> usize {
        self.0 as usize
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
enum Node {
    Empty,
    Word { index: u32, bits: u64 },
    Halves(Set, Set),
}

#[derive(Debug)]
pub(super) struct Sets {
    /// Each after its halves.
    nodes: Vec<Node>,
    handles: HashMap<Node, Set>,
    unions: HashMap<(Set, Set), Set>,
    /// A power of two, above every member.
    capacity: usize,
}

impl Sets {
    /// For members below `limit`.
    pub(super) fn new(limit: usize) -> Self {
        let capacity = limit.max(WORD).next_power_of_two();
        Self { nodes: vec![Node::Empty], handles: HashMap::default(), unions: HashMap::default(), capacity }
    }

    /// `set` without the `removed` runs, each a start and an end, and then with `added`. Both ascend.
    pub(super) fn change(&mut self, set: Set, removed: &[(usize, usize)], added: &[usize]) -> Set {
        self.change_within(set, 0..self.capacity, removed, added)
    }

    fn change_within(&mut self, mut set: Set, span: Range<usize>, removed: &[(usize, usize)], added: &[usize]) -> Set {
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
        let middle = span.start + span.len() / 2;
        let (low, high) = self.halves(set);
        let (added_low, added_high) = added.split_at(added.partition_point(|&member| member < middle));
        let removed_low = &removed[..removed.partition_point(|&(start, _)| start < middle)];
        let removed_high = &removed[removed.partition_point(|&(_, end)| end <= middle)..];
        let new_low = self.change_within(low, span.start..middle, removed_low, added_low);
        let new_high = self.change_within(high, middle..span.end, removed_high, added_high);
        if (new_low, new_high) == (low, high) { set } else { self.intern(Node::Halves(new_low, new_high)) }
    }

    pub(super) fn union(&mut self, one: Set, other: Set) -> Set {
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
        let (low, high) = self.halves(one);
        let (other_low, other_high) = self.halves(other);
        let halves = Node::Halves(self.union(low, other_low), self.union(high, other_high));
        let union = self.intern(halves);
        self.unions.insert((one, other), union);
        union
    }

    pub(super) fn contains(&self, mut set: Set, member: usize) -> bool {
        let mut half = self.capacity / 2;
        while let Node::Halves(low, high) = self.nodes[set.index()] {
            set = if member & half == 0 { low } else { high };
            half /= 2;
        }
        self.bits(set) >> (member % WORD) & 1 == 1
    }

    /// In ascending order.
    pub(super) fn members(&self, set: Set) -> Vec<usize> {
        self.members_in(set, 0..self.capacity)
    }

    /// In ascending order.
    pub(super) fn members_in(&self, set: Set, range: Range<usize>) -> Vec<usize> {
        let mut found = Vec::new();
        self.collect(set, 0..self.capacity, &range, &mut |_| true, &mut found);
        found
    }

    /// As `members_in`, but it may leave out what an earlier call has found. All calls together then take linear time.
    pub(super) fn new_members_in(&self, set: Set, range: Range<usize>, seen: &mut Vec<bool>) -> Vec<usize> {
        seen.resize(self.nodes.len(), false);
        let mut is_new = |subtree: Set| !std::mem::replace(&mut seen[subtree.index()], true);
        let mut found = Vec::new();
        self.collect(set, 0..self.capacity, &range, &mut is_new, &mut found);
        found
    }

    /// `enters` is asked about each subtree that lies wholly in `range`.
    fn collect(
        &self,
        set: Set,
        span: Range<usize>,
        range: &Range<usize>,
        enters: &mut dyn FnMut(Set) -> bool,
        found: &mut Vec<usize>,
    ) {
        let is_outside = span.end <= range.start || range.end <= span.start;
        let is_inside = range.start <= span.start && span.end <= range.end;
        if is_outside || (is_inside && !enters(set)) {
            return;
        }
        match self.nodes[set.index()] {
            Node::Empty => {}
            Node::Word { bits, .. } => found.extend(ones(bits & mask(range.clone(), span.start), span.start)),
            Node::Halves(low, high) => {
                let middle = span.start + span.len() / 2;
                self.collect(low, span.start..middle, range, enters, found);
                self.collect(high, middle..span.end, range, enters, found);
            }
        }
    }

    /// For each of `sets`, the sum of its members' weights.
    pub(super) fn sums<T: Copy + Default + std::ops::Add<Output = T>>(&self, sets: &[Set], weights: &[T]) -> Vec<T> {
        let mut known = vec![None; self.nodes.len()];
        sets.iter().map(|&set| self.sum(set, weights, &mut known)).collect()
    }

    fn sum<T: Copy + Default + std::ops::Add<Output = T>>(
        &self,
        set: Set,
        weights: &[T],
        known: &mut [Option<T>],
    ) -> T {
        if let Some(sum) = known[set.index()] {
            return sum;
        }
        let sum = match self.nodes[set.index()] {
            Node::Empty => T::default(),
            Node::Word { index, bits } => {
                ones(bits, index as usize * WORD).fold(T::default(), |sum, member| sum + weights[member])
            }
            Node::Halves(low, high) => self.sum(low, weights, known) + self.sum(high, weights, known),
        };
        known[set.index()] = Some(sum);
        sum
    }

    fn bits(&self, set: Set) -> u64 {
        if let Node::Word { bits, .. } = self.nodes[set.index()] { bits } else { 0 }
    }

    fn halves(&self, set: Set) -> (Set, Set) {
        if let Node::Halves(low, high) = self.nodes[set.index()] { (low, high) } else { (Set::EMPTY, Set::EMPTY) }
    }

    fn intern(&mut self, node: Node) -> Set {
        if matches!(node, Node::Word { bits: 0, .. } | Node::Halves(Set::EMPTY, Set::EMPTY)) {
            return Set::EMPTY;
        }
        *self.handles.entry(node).or_insert_with(|| {
            self.nodes.push(node);
            Set(u32::try_from(self.nodes.len() - 1).expect("memory ends before the handles do"))
        })
    }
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
