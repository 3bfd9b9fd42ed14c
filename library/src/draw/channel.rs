//! Channel routing for `layout`: packs the edge segments that run in one direction into as few parallel tracks as it
//! can.

use std::collections::BTreeMap;

/// The room between two rows or two columns. Lines with the same key `K` merge into one.
pub(super) struct Channel<K> {
    /// Where each line starts and ends.
    extents: BTreeMap<K, (i64, i64)>,
}

/// Where the lines of a [`Channel`] run.
pub(super) struct Tracks<K> {
    by_key: BTreeMap<K, i64>,
    pub(super) count: i64,
}

impl<K: Ord + Copy> Channel<K> {
    pub(super) fn several(count: usize) -> Vec<Self> {
        (0..count).map(|_| Self { extents: BTreeMap::new() }).collect()
    }

    pub(super) fn add(&mut self, key: K, one_end: i64, other_end: i64) {
        let (start, end) = self.extents.entry(key).or_insert((one_end, one_end));
        *start = one_end.min(other_end).min(*start);
        *end = one_end.max(other_end).max(*end);
    }

    /// Puts each line on the first track with room. Short lines go first, so that nested ones do not cross.
    pub(super) fn pack(self) -> Tracks<K> {
        let mut lines: Vec<_> = self.extents.into_iter().collect();
        lines.sort_by_key(|(_, (start, end))| end - start);
        // For each track, the ends of its lines by their starts.
        let mut tracks: Vec<BTreeMap<i64, i64>> = Vec::new();
        let mut by_key = BTreeMap::new();
        for (key, (start, end)) in lines {
            let has_room = |track: &BTreeMap<i64, i64>| track.range(..=end).next_back().is_none_or(|it| *it.1 < start);
            let index = tracks.iter().position(has_room).unwrap_or(tracks.len());
            if index == tracks.len() {
                tracks.push(BTreeMap::new());
            }
            tracks[index].insert(start, end);
            by_key.insert(key, index as i64);
        }
        Tracks { by_key, count: tracks.len() as i64 }
    }
}

impl<K: Ord> Tracks<K> {
    /// The track of the line with this key, from 0.
    pub(super) fn of(&self, key: &K) -> i64 {
        self.by_key[key]
    }
}
