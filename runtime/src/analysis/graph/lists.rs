//! Many short lists in two allocations, as in a compressed sparse row matrix. Graphs store their edges this way.

use std::ops::{Index, Range};

/// A list for each key from 0 up.
#[derive(Clone, Debug)]
pub(crate) struct Lists<T> {
    /// Where each list starts in `members`, and then where the last one ends.
    starts: Vec<usize>,
    members: Vec<T>,
}

impl<T: Copy> Lists<T> {
    pub(crate) fn new() -> Self {
        Self { starts: vec![0], members: Vec::new() }
    }

    /// Sorts members into the lists of their keys. Each list keeps the order of `pairs`.
    pub(crate) fn grouped(key_count: usize, pairs: &[(usize, T)]) -> Self {
        let mut starts = vec![0; key_count + 1];
        for (key, _) in pairs {
            starts[*key] += 1;
        }
        for key in 0..key_count {
            starts[key + 1] += starts[key];
        }
        // Each entry of `starts` is now the end of its list, and moves to the start as the list fills.
        let mut members: Vec<T> = pairs.iter().map(|(_, member)| *member).collect();
        for &(key, member) in pairs.iter().rev() {
            starts[key] -= 1;
            members[starts[key]] = member;
        }
        Self { starts, members }
    }

    /// Adds to the list that the next [`finish_list`](Self::finish_list) ends.
    pub(crate) fn push(&mut self, member: T) {
        self.members.push(member);
    }

    pub(crate) fn finish_list(&mut self) {
        self.starts.push(self.members.len());
    }

    pub(crate) fn len(&self) -> usize {
        self.starts.len() - 1
    }

    pub(crate) fn iter(&self) -> impl DoubleEndedIterator<Item = &[T]> {
        (0..self.len()).map(|key| &self[key])
    }

    /// All lists, end to end.
    pub(crate) fn members(&self) -> &[T] {
        &self.members
    }

    /// Where a list lies in [`members`](Self::members).
    pub(crate) fn range(&self, key: usize) -> Range<usize> {
        self.starts[key]..self.starts[key + 1]
    }
}

impl<T: Copy> Index<usize> for Lists<T> {
    type Output = [T];

    fn index(&self, key: usize) -> &[T] {
        &self.members[self.range(key)]
    }
}
