//! A best-first search for modifiers that keep a form's rules.
//!
//! It starts from the plainest choice, changes one modifier at a time, and goes on from the choice with the fewest
//! flaws.

use std::cmp::Reverse;
use std::collections::{BinaryHeap, HashSet};

use super::draft::Environment;
use crate::MAX_MODIFIERS;
use crate::table::{Modifier, Presence, Syntax, Values, split_words};

/// How many choices of modifiers one search looks at.
const MAX_CHOICES: usize = 4000;
/// How many choices one search returns.
const MAX_RESULTS: usize = 100;

/// Choices of modifiers that break no rule and include the words of `mnemonic`, from the most ordinary on.
pub fn search(syntax: &'static Syntax, mnemonic: &str) -> impl Iterator<Item = Values> {
    let wanted = split_words(mnemonic).collect();
    let mut search = Search { syntax, wanted, seen: HashSet::new(), queue: BinaryHeap::new(), last: None };
    let mut plainest = [0; MAX_MODIFIERS];
    for (value, modifier) in plainest.iter_mut().zip(syntax.modifiers) {
        *value = values_of(modifier)[0];
    }
    search.enqueue(plainest, 0);
    search.take(MAX_RESULTS)
}

struct Search<'a> {
    syntax: &'static Syntax,
    wanted: Vec<&'a str>,
    seen: HashSet<Values>,
    queue: BinaryHeap<Reverse<Candidate>>,
    /// The candidate that was taken from the queue last, and whose neighbours are not yet in it.
    last: Option<Candidate>,
}

/// A choice of modifiers. The order of the fields is the priority in the search.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Candidate {
    flaws: usize,
    /// How many changes lead here from the plainest choice.
    changes: usize,
    /// How many choices were seen before.
    age: usize,
    values: Values,
}

impl Iterator for Search<'_> {
    type Item = Values;

    fn next(&mut self) -> Option<Values> {
        loop {
            if let Some(last) = self.last {
                self.enqueue_neighbours(last);
            }
            let Reverse(best) = self.queue.pop()?;
            self.last = Some(best);
            if best.flaws == 0 {
                return Some(best.values);
            }
        }
    }
}

impl Search<'_> {
    fn enqueue_neighbours(&mut self, candidate: Candidate) {
        for (index, modifier) in self.syntax.modifiers.iter().enumerate() {
            if self.seen.len() >= MAX_CHOICES {
                return;
            }
            for value in values_of(modifier) {
                let mut changed = candidate.values;
                changed[index] = value;
                self.enqueue(changed, candidate.changes + 1);
            }
        }
    }

    fn enqueue(&mut self, mut values: Values, changes: usize) {
        for (index, modifier) in self.syntax.modifiers.iter().enumerate() {
            if modifier.presence == Presence::WithPrevious {
                values[index] = if values[index - 1] == 0 { 0 } else { values[index].max(1) };
            }
        }
        if !self.seen.insert(values) {
            return;
        }
        let environment = Environment::new(self.syntax, &values);
        // A missing word weighs more, so that the search adds the word first and satisfies the rules afterwards.
        let flaws = environment.broken_rules().count() + 4 * self.missing_words(&environment);
        self.queue.push(Reverse(Candidate { flaws, changes, age: self.seen.len(), values }));
    }

    fn missing_words(&self, environment: &Environment<'_>) -> usize {
        let is_type = |word: &&str| self.syntax.vocabulary.scalar_type(word).is_some();
        let words: Vec<_> = split_words(environment.word(0)).chain(environment.words()).collect();
        let mut later_types = &words[..];
        let mut missing = 0;
        for wanted in &self.wanted {
            if !is_type(wanted) {
                missing += usize::from(!words.contains(wanted));
            } else if let Some(at) = later_types.iter().position(|word| word == wanted) {
                later_types = &later_types[at + 1..];
            } else {
                missing += 1;
            }
        }
        missing
    }
}

/// The values of a modifier, from the most ordinary on: absent, then the plain types of 32 bits.
fn values_of(modifier: &Modifier) -> Vec<u16> {
    let mut values: Vec<_> = (1..=modifier.words().len().max(1) as u16).collect();
    values.sort_by_key(|value| !matches!(modifier.word(*value), ".b32" | ".u32" | ".s32" | ".f32"));
    if modifier.presence == Presence::Optional {
        values.insert(0, 0);
    }
    values
}
