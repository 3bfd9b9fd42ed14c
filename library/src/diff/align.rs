//! Aligns two listings: finds which lines are the same, and which old symbol corresponds to which new one.
//!
//! Each depends on the other. Lines are first paired without names, in several ways. The pairs then vote for symbols,
//! and with those the lines are paired again. However poor a guess is, the result is true: two lines count as the same
//! only if one renaming, the same for all lines, turns one into the other.
//!
//! The functions that lead to `similar` are `#[inline]`, so that only a crate that compares modules compiles its
//! algorithms.

use std::cmp::Reverse;
use std::hash::{BuildHasher, Hash};
use std::ops::Range;

use foldhash::quality::FixedState;
use foldhash::{HashMap, HashMapExt, HashSet};
use similar::{Algorithm, DiffOp};

use super::listing::Listing;

/// The most rounds of voting. Each corrects some mistakes of the round before, and few are left after this many.
const ROUNDS: usize = 4;

/// Indices into the old and the new listing.
type Pair = (usize, usize);

pub(super) struct Alignment {
    /// The pairs of equal lines, in ascending order.
    pub(super) lines: Vec<Pair>,
    /// For each old symbol, its counterpart.
    symbols: Vec<Option<usize>>,
}

impl Alignment {
    #[inline]
    pub(super) fn of(old: &Listing, new: &Listing) -> Self {
        let (old, new) = (Keyed::new(old), Keyed::new(new));
        let mut votes = Votes { old: &old, new: &new, weights: HashMap::with_capacity(old.listing.symbols.len()) };
        let most_pairs = votes.cast_by(&old.shapes, &new.shapes);
        votes.cast_by(&old.traced(old.indices()), &new.traced(new.indices()));
        votes.cast_by(&old.traced(old.indices().rev()), &new.traced(new.indices().rev()));

        let mut best = Self::with(votes.elect(), &old, &new);
        for _ in 1..ROUNDS {
            if best.lines.len() == most_pairs {
                break;
            }
            best.vote(&mut votes);
            let next = Self::with(votes.elect(), &old, &new);
            if next.lines.len() <= best.lines.len() {
                break;
            }
            best = next;
        }
        best
    }

    /// The alignment under one mapping of symbols: the lines that are equal once the old symbols are renamed.
    #[inline]
    fn with(symbols: Vec<Option<usize>>, old: &Keyed<'_>, new: &Keyed<'_>) -> Self {
        let old_keys = old.keys(|symbol| symbols[symbol]);
        let mut lines = common(&old_keys, &new.keys(Some));
        // Keys are only hashes, so each pair is verified.
        lines.retain(|&(was, is)| {
            let (was, is) = (&old.listing.lines[was], &new.listing.lines[is]);
            was.shape == is.shape && was.symbols.iter().map(|&it| symbols[it]).eq(is.symbols.iter().copied().map(Some))
        });
        Self { lines, symbols }
    }

    /// Casts the next round's votes. The equal lines vote, and so do the lines between them that differ only in symbols
    /// which no equal line has.
    #[inline]
    fn vote(&self, votes: &mut Votes<'_>) {
        let (old, new) = (votes.old, votes.new);
        let mut settled = vec![None; self.symbols.len()];
        let mut is_settled_in_new = vec![false; new.listing.symbols.len()];
        for &(was, is) in &self.lines {
            votes.cast((was, is), 2);
            for (&before, &after) in old.listing.lines[was].symbols.iter().zip(&new.listing.lines[is].symbols) {
                settled[before] = Some(after);
                is_settled_in_new[after] = true;
            }
        }
        let old_keys = old.keys(|symbol| settled[symbol]);
        let new_keys = new.keys(|symbol| Some(symbol).filter(|&symbol| is_settled_in_new[symbol]));
        let end = (old.shapes.len(), new.shapes.len());
        let loosely = common_between(&self.lines, end, &old_keys, &new_keys);
        loosely.iter().for_each(|&pair| votes.cast(pair, 2));

        let mut paired = [&self.lines[..], &loosely].concat();
        paired.sort_unstable();
        common_between(&paired, end, &old.shapes, &new.shapes).into_iter().for_each(|pair| votes.cast(pair, 1));
    }

    /// The name to show for each old symbol: that of its counterpart, or its own, with a `'` if the new listing uses
    /// that for something else.
    pub(super) fn old_names(&self, old: &Listing, new: &Listing) -> Vec<String> {
        let elected: HashSet<_> = self.symbols.iter().flatten().collect();
        let mut by_name = HashMap::with_capacity(new.symbols.len());
        for (index, symbol) in new.symbols.iter().enumerate() {
            by_name.insert(&symbol.name, (&symbol.class, elected.contains(&index)));
        }
        let mut names = Vec::new();
        for (symbol, counterpart) in old.symbols.iter().zip(&self.symbols) {
            names.push(match (counterpart, by_name.get(&symbol.name)) {
                (Some(counterpart), _) => new.symbols[*counterpart].name.to_string(),
                (None, Some(&(class, is_elected))) if is_elected || *class != symbol.class => {
                    format!("{}'", symbol.name)
                }
                (None, _) => symbol.name.to_string(),
            });
        }
        names
    }
}

/// A listing, with a hash for each line of its shape and the classes of its symbols.
struct Keyed<'a> {
    listing: &'a Listing,
    shapes: Vec<u64>,
}

impl<'a> Keyed<'a> {
    fn new(listing: &'a Listing) -> Self {
        let classes: Vec<_> = listing.symbols.iter().map(|symbol| hash(&symbol.class)).collect();
        let lines = listing.lines.iter();
        let shapes = lines.map(|line| line.symbols.iter().fold(hash(&line.shape), |key, &it| hash((key, classes[it]))));
        Self { listing, shapes: shapes.collect() }
    }

    fn indices(&self) -> Range<usize> {
        0..self.shapes.len()
    }

    fn key<T: Hash>(&self, index: usize, of_symbol: impl Fn(usize) -> T) -> u64 {
        self.listing.lines[index].symbols.iter().fold(self.shapes[index], |key, &it| hash((key, of_symbol(it))))
    }

    fn keys(&self, of_symbol: impl Fn(usize) -> Option<usize>) -> Vec<u64> {
        self.indices().map(|index| self.key(index, &of_symbol)).collect()
    }

    /// Line keys in which a symbol is identified by the first line in `order` that has it. In forward order, that tells
    /// how the symbol's value is computed, and in backward order how it is used.
    fn traced(&self, order: impl Iterator<Item = usize>) -> Vec<u64> {
        let mut traces = vec![None; self.listing.symbols.len()];
        let mut keys = vec![0; self.shapes.len()];
        for index in order {
            keys[index] = self.key(index, |symbol| traces[symbol]);
            for (position, &symbol) in self.listing.lines[index].symbols.iter().enumerate() {
                traces[symbol].get_or_insert((keys[index], position));
            }
        }
        keys
    }
}

/// The evidence that an old symbol and a new one correspond.
struct Votes<'a> {
    old: &'a Keyed<'a>,
    new: &'a Keyed<'a>,
    /// The weight of the votes for each pair of an old and a new symbol.
    weights: HashMap<Pair, u64>,
}

impl Votes<'_> {
    /// Aligns the lines by these keys, and lets each pair vote. A pair weighs less the more lines have its key. Returns
    /// the number of pairs.
    #[inline]
    fn cast_by(&mut self, old_keys: &[u64], new_keys: &[u64]) -> usize {
        let mut uses = HashMap::<_, u64>::with_capacity(old_keys.len());
        old_keys.iter().chain(new_keys).for_each(|key| *uses.entry(key).or_default() += 1);
        let pairs = common(old_keys, new_keys);
        for &(was, is) in &pairs {
            self.cast((was, is), 1 + 64 / uses[&old_keys[was]]);
        }
        pairs.len()
    }

    fn cast(&mut self, (was, is): Pair, weight: u64) {
        let (old, new) = (self.old.listing, self.new.listing);
        for (&before, &after) in old.lines[was].symbols.iter().zip(&new.lines[is].symbols) {
            if old.symbols[before].class == new.symbols[after].class {
                *self.weights.entry((before, after)).or_default() += weight;
            }
        }
    }

    /// Gives each old symbol the free counterpart with the most votes, and clears the votes.
    #[inline]
    fn elect(&mut self) -> Vec<Option<usize>> {
        let mut candidates: Vec<_> = self.weights.drain().collect();
        candidates.sort_unstable_by_key(|&(pair, weight)| (Reverse(weight), pair));
        let mut counterparts = vec![None; self.old.listing.symbols.len()];
        let mut is_taken = vec![false; self.new.listing.symbols.len()];
        for ((before, after), _) in candidates {
            if counterparts[before].is_none() && !is_taken[after] {
                counterparts[before] = Some(after);
                is_taken[after] = true;
            }
        }
        counterparts
    }
}

fn hash(value: impl Hash) -> u64 {
    FixedState::default().hash_one(value)
}

/// A common subsequence: the longest, unless that would take long to find.
#[inline]
pub fn common<K: Copy + Hash + Ord>(old: &[K], new: &[K]) -> Vec<Pair> {
    if old == new {
        return (0..old.len()).map(|index| (index, index)).collect();
    }
    // A key that only one side has is in no pair, and would only slow the search down.
    let shared = |own: &[K], other: &[K]| -> (Vec<usize>, Vec<K>) {
        let other: HashSet<_> = other.iter().collect();
        own.iter().copied().enumerate().filter(|(_, key)| other.contains(key)).unzip()
    };
    let ((in_old, old), (in_new, new)) = (shared(old, new), shared(new, old));
    let mut pairs = Vec::new();
    for operation in similar::capture_diff_slices(Algorithm::Myers, &old, &new) {
        if let DiffOp::Equal { old_index, new_index, len } = operation {
            pairs.extend((0..len).map(|offset| (in_old[old_index + offset], in_new[new_index + offset])));
        }
    }
    pairs
}

/// A [`common`] subsequence within each gap that `pairs` leave before `end`.
#[inline]
fn common_between(pairs: &[Pair], end: Pair, old: &[u64], new: &[u64]) -> Vec<Pair> {
    let mut found = Vec::new();
    let mut start = (0, 0);
    for &(was, is) in pairs.iter().chain([&end]) {
        if was > start.0 && is > start.1 {
            let inside = common(&old[start.0..was], &new[start.1..is]);
            found.extend(inside.into_iter().map(|(old, new)| (start.0 + old, start.1 + new)));
        }
        start = (was + 1, is + 1);
    }
    found
}
