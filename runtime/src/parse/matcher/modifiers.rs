//! The matcher's first step: assigns the words of a mnemonic to the modifiers of a form.
//!
//! As in ptxas, most words may come in any order. The words of the opcode come first, and those of an `OrderedGroup`,
//! such as types, keep their order.

use ptx_instr_notation::vocabulary::{OrderedGroup, looks_like_new_type, may_repeat};

use crate::table::{MAX_MODIFIERS, Modifier, Position, Presence, Syntax, Values, same, split_words};
use crate::text::{Span, next_token};

/// A set of a mnemonic's words, with one bit for each index.
pub(super) type WordSet = u64;

#[derive(Clone, Copy)]
pub(crate) struct Word<'a> {
    /// The word with its leading dot. The opcode has none.
    pub(crate) text: &'a str,
    pub(crate) span: Span,
    group: Option<OrderedGroup>,
}

impl Word<'_> {
    /// A word that a suggested fix inserts, and that so has no span.
    pub(super) fn inserted(text: &'static str) -> Self {
        Self { text, span: Span::default(), group: OrderedGroup::of(text) }
    }

    /// Whether the order of these two words matters.
    pub(super) fn is_ordered_with(&self, other: &Word<'_>) -> bool {
        self.group.is_some() && self.group == other.group
    }
}

/// The opcode and its modifiers, as written.
pub(crate) struct Mnemonic<'a> {
    pub(crate) words: Vec<Word<'a>>,
    /// How many words come before the first space. Only these can be part of a dotted opcode such as `cp.async`.
    pub(super) unspaced_words: usize,
}

impl<'a> Mnemonic<'a> {
    /// The words of a text that is only a mnemonic.
    pub(crate) fn of(text: &'a str) -> Self {
        Self::read(text, Span::new(0, text.len() as u32))
    }

    /// Reads the words at `span`, without the repeats that ptxas tolerates. Words beyond the 63rd are dropped, since no
    /// form has so many.
    pub(crate) fn read(text: &'a str, span: Span) -> Self {
        let mut mnemonic = Self { words: Vec::with_capacity(8), unspaced_words: 0 };
        let mut start = span.start;
        while start < span.end {
            let (_, token) = next_token(text, start);
            start = token.start;
            for word in split_words(&text[token.range()]) {
                let span = Span::new(start, start + word.len() as u32);
                start = span.end;
                let is_repeat = may_repeat(word) && mnemonic.words.iter().any(|earlier| earlier.text == word);
                if !is_repeat && mnemonic.words.len() < WordSet::BITS as usize - 1 {
                    mnemonic.words.push(Word { text: word, span, group: OrderedGroup::of(word) });
                }
            }
            if mnemonic.unspaced_words == 0 {
                mnemonic.unspaced_words = mnemonic.words.len();
            }
        }
        mnemonic
    }

    pub(super) fn opcode(&self) -> &'a str {
        self.words[0].text
    }

    pub(super) fn all_words(&self) -> WordSet {
        (1 << self.words.len()) - 1
    }

    /// The value of each of the form's modifiers, if the words fit the form.
    pub(super) fn assign(&self, syntax: &Syntax) -> Option<ModifierMatch> {
        self.assign_with(syntax, true)
    }

    /// Like [`assign`](Self::assign), but unless `in_order` the words may come in any order.
    pub(super) fn assign_with(&self, syntax: &Syntax, in_order: bool) -> Option<ModifierMatch> {
        let modifiers = syntax.mnemonic();
        // Most forms fail here, and the search below stays short for the others.
        if !self.words.iter().rev().all(|word| modifiers.iter().any(|modifier| modifier.has_word(word.text))) {
            return None;
        }
        let values = [0; MAX_MODIFIERS];
        let mut search =
            Search { mnemonic: self, syntax, modifiers, in_order, values, best: None, steps_left: MAX_STEPS };
        search.match_from(0, Progress { unused: self.all_words(), head: 0, swaps: 0 });
        search.best
    }

    /// The words of `set` in written order, with their indices.
    pub(super) fn words_in(&self, set: WordSet) -> impl Iterator<Item = (usize, &Word<'a>)> {
        self.words.iter().enumerate().filter(move |(index, _)| set >> index & 1 == 1)
    }
}

/// The values that a mnemonic gives the modifiers of one form.
#[derive(Clone, Copy)]
pub(super) struct ModifierMatch {
    pub(super) values: Values,
    /// How many pairs of words stand the other way round in the Syntax line.
    pub(super) swaps: u32,
}

/// Bounds the search in a form that has very many sets with the same members.
const MAX_STEPS: u32 = 10_000;

/// A backtracking search for the modifier that each word belongs to.
struct Search<'a> {
    mnemonic: &'a Mnemonic<'a>,
    syntax: &'a Syntax,
    modifiers: &'static [Modifier],
    in_order: bool,
    values: Values,
    /// The match with the fewest swaps so far.
    best: Option<ModifierMatch>,
    steps_left: u32,
}

#[derive(Clone, Copy)]
struct Progress {
    unused: WordSet,
    /// How many words of the dotted opcode are assigned.
    head: usize,
    swaps: u32,
}

impl Search<'_> {
    /// Tries to assign exactly the unused words to the modifiers from `index` on, and records any success in `best`.
    fn match_from(&mut self, index: usize, progress: Progress) {
        if self.has_match_as_good_as(progress.swaps) || self.steps_left == 0 {
            return;
        }
        self.steps_left -= 1;
        let Some(modifier) = self.modifiers.get(index) else {
            if progress.unused == 0 {
                self.best = Some(ModifierMatch { values: self.values, swaps: progress.swaps });
            }
            return;
        };
        let is_wanted = match modifier.presence {
            Presence::Required => Some(true),
            Presence::Optional => None,
            Presence::WithPrevious => Some(self.values[index - 1] != 0),
        };
        if is_wanted != Some(false) {
            for (choice, value) in modifier.words().iter().zip(1..) {
                if let Some(next) = self.take(choice, modifier.position, progress) {
                    self.values[index] = value;
                    self.match_from(index + 1, next);
                    if self.has_match_as_good_as(0) {
                        return;
                    }
                }
            }
        }
        self.values[index] = 0;
        if is_wanted != Some(true) {
            self.match_from(index + 1, progress);
        }
    }

    fn has_match_as_good_as(&self, swaps: u32) -> bool {
        // In a built-in form, order matters only within the ordered groups, so any match that respects those will do.
        let is_any_good = self.syntax.is_builtin && self.in_order;
        self.best.is_some_and(|best| is_any_good || best.swaps <= swaps)
    }

    /// Marks the words of `choice` as used, if the mnemonic has them in an allowed order.
    fn take(&self, choice: &str, position: Position, mut progress: Progress) -> Option<Progress> {
        for wanted in split_words(choice) {
            let (at, word) = self.mnemonic.words_in(progress.unused).find(|(_, word)| same(word.text, wanted))?;
            let passed_over = progress.unused & ((1 << at) - 1);
            let is_in_place = match (position, self.group(word)) {
                (Position::Head, _) => at == progress.head && at < self.mnemonic.unspaced_words,
                (_, None) => true,
                (_, group) => self.mnemonic.words_in(passed_over).all(|(_, other)| self.group(other) != group),
            };
            if self.in_order && !is_in_place {
                return None;
            }
            progress.unused &= !(1 << at);
            progress.head += usize::from(position == Position::Head);
            progress.swaps += passed_over.count_ones();
        }
        Some(progress)
    }

    fn group(&self, word: &Word<'_>) -> Option<OrderedGroup> {
        if word.group.is_some() || self.syntax.is_builtin {
            return word.group;
        }
        let is_declared = self.syntax.vocabulary.types.iter().any(|ty| ty.word == word.text);
        (is_declared || looks_like_new_type(word.text)).then_some(OrderedGroup::Types)
    }
}
