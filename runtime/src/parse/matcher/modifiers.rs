//! Matches the words of a mnemonic with the modifiers of a form.

use ptx_instr_notation::vocabulary::{OrderedGroup, may_repeat};

use crate::table::{MAX_MODIFIERS, Modifier, Position, Presence, Syntax, Values, same, split_words};
use crate::text::{Span, next_token};

/// One bit for each word.
pub(super) type WordSet = u64;

pub(crate) struct Word<'a> {
    /// With its dot, except for the opcode.
    pub(crate) text: &'a str,
    pub(crate) span: Span,
    group: Option<OrderedGroup>,
}

/// The opcode and its modifiers, as written.
pub(crate) struct Mnemonic<'a> {
    pub(crate) words: Vec<Word<'a>>,
    /// How many words come before the first space. Only these can be a part of the dotted name.
    pub(super) unspaced_words: usize,
}

impl<'a> Mnemonic<'a> {
    /// The words at `span`, without the repeats that ptxas tolerates. Beyond what any form has, it stops reading.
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

    /// The value of each of the form's modifiers, if the words fit it.
    pub(super) fn assign(&self, syntax: &Syntax) -> Option<Values> {
        self.assign_with(syntax, true)
    }

    /// Like [`assign`](Self::assign), but unless `in_order` the words may come in any order.
    pub(super) fn assign_with(&self, syntax: &Syntax, in_order: bool) -> Option<Values> {
        let modifiers = syntax.mnemonic();
        // Most forms fail here, and the search below stays short for the others.
        if !self.words.iter().rev().all(|word| modifiers.iter().any(|modifier| modifier.has_word(word.text))) {
            return None;
        }
        let mut search = Search { mnemonic: self, modifiers, values: [0; MAX_MODIFIERS], in_order };
        if search.match_from(0, self.all_words(), 0) { Some(search.values) } else { None }
    }

    /// The words of `set` in written order, with their indices.
    pub(super) fn words_in(&self, set: WordSet) -> impl Iterator<Item = (usize, &Word<'a>)> {
        self.words.iter().enumerate().filter(move |(index, _)| set >> index & 1 == 1)
    }
}

/// A backtracking search for the modifier that each word belongs to.
struct Search<'a> {
    mnemonic: &'a Mnemonic<'a>,
    modifiers: &'static [Modifier],
    values: Values,
    in_order: bool,
}

impl Search<'_> {
    /// Whether the modifiers from `index` on can take exactly the `unused` words. `head` counts the dotted name's words.
    fn match_from(&mut self, index: usize, unused: WordSet, head: usize) -> bool {
        let Some(modifier) = self.modifiers.get(index) else { return unused == 0 };
        let is_wanted = match modifier.presence {
            Presence::Required => Some(true),
            Presence::Optional => None,
            Presence::WithPrevious => Some(self.values[index - 1] != 0),
        };
        if is_wanted != Some(false) {
            for (choice, value) in modifier.words().iter().zip(1..) {
                if let Some((unused, head)) = self.take(choice, modifier.position, unused, head) {
                    self.values[index] = value;
                    if self.match_from(index + 1, unused, head) {
                        return true;
                    }
                }
            }
        }
        self.values[index] = 0;
        is_wanted != Some(true) && self.match_from(index + 1, unused, head)
    }

    /// Takes the words of `choice` out of `unused`. Returns `unused` and `head` as they are afterwards.
    fn take(&self, choice: &str, position: Position, mut unused: WordSet, mut head: usize) -> Option<(WordSet, usize)> {
        for wanted in split_words(choice) {
            let (at, word) = self.mnemonic.words_in(unused).find(|(_, word)| same(word.text, wanted))?;
            let comes_first_in_group =
                |(index, other): (usize, &Word<'_>)| index < at && other.group.is_some() && other.group == word.group;
            let is_in_place = match position {
                Position::Head => at == head && at < self.mnemonic.unspaced_words,
                _ => !self.mnemonic.words_in(unused).any(comes_first_in_group),
            };
            if self.in_order && !is_in_place {
                return None;
            }
            unused &= !(1 << at);
            if position == Position::Head {
                head += 1;
            }
        }
        Some((unused, head))
    }
}
