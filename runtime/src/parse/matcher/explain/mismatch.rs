//! Measures how far a mnemonic is from fitting a form, so that an error can name the nearest form.

use std::cmp::Reverse;

use crate::parse::matcher::modifiers::{Mnemonic, Word, WordSet};
use crate::table::{Modifier, Position, Presence, Syntax, split_words};

/// How a mnemonic differs from a form, taking the best choice for each modifier in turn.
pub(super) struct Mismatch {
    pub(super) syntax: &'static Syntax,
    /// The words that no modifier took.
    pub(super) surplus: WordSet,
    /// For each required modifier that is not written, the words that would do.
    pub(super) missing: Vec<Vec<&'static str>>,
    /// For each of the form's modifiers, the words that it took.
    pub(super) taken: Vec<WordSet>,
    pub(super) distance: u32,
}

impl Mismatch {
    pub(super) fn new(mnemonic: &Mnemonic<'_>, syntax: &'static Syntax) -> Self {
        let mut mismatch =
            Self { syntax, surplus: mnemonic.all_words(), missing: Vec::new(), taken: Vec::new(), distance: 0 };
        for (index, modifier) in syntax.mnemonic().iter().enumerate() {
            let (taken, lacking) = match mismatch.best_fit(mnemonic, modifier) {
                Some(fit) => fit,
                None if mismatch.needs_modifier(mnemonic, index) => (0, modifier.words().to_vec()),
                None => (0, Vec::new()),
            };
            if !lacking.is_empty() {
                let is_fixed_part_of_name = modifier.position == Position::Head && modifier.field.is_empty();
                mismatch.distance += if is_fixed_part_of_name { 3 } else { 2 };
                mismatch.missing.push(lacking);
            }
            mismatch.surplus &= !taken;
            mismatch.taken.push(taken);
        }
        // A surplus word costs more if the form does not have it at all.
        for (_, word) in mnemonic.words_in(mismatch.surplus) {
            mismatch.distance += if knows(syntax, word) { 1 } else { 3 };
        }
        mismatch
    }

    /// The [`fit`](Self::fit) of the modifier's choice that lacks the fewest words and takes the most. `None` if no
    /// choice takes a word.
    fn best_fit(&self, mnemonic: &Mnemonic<'_>, modifier: &Modifier) -> Option<(WordSet, Vec<&'static str>)> {
        let fits = modifier.words().iter().map(|choice| self.fit(mnemonic, choice));
        fits.filter(|(taken, _)| *taken != 0)
            .min_by_key(|(taken, lacking)| (lacking.len(), Reverse(taken.count_ones()), *taken))
    }

    /// Whether the modifier at `index` must be written: it is required, or it is in an optional pair whose other half
    /// is written.
    fn needs_modifier(&self, mnemonic: &Mnemonic<'_>, index: usize) -> bool {
        let modifiers = self.syntax.mnemonic();
        match modifiers[index].presence {
            Presence::Required => true,
            Presence::WithPrevious => self.taken[index - 1] != 0,
            Presence::Optional => {
                let Some(next) = modifiers.get(index + 1) else { return false };
                next.presence == Presence::WithPrevious
                    && mnemonic.words_in(self.surplus).any(|(_, word)| next.has_word(word.text))
            }
        }
    }

    /// The unused words that are in `choice`, and the words of `choice` that are not written.
    fn fit(&self, mnemonic: &Mnemonic<'_>, choice: &'static str) -> (WordSet, Vec<&'static str>) {
        let mut taken = 0;
        let mut lacking = Vec::new();
        for wanted in split_words(choice) {
            match mnemonic.words_in(self.surplus & !taken).find(|(_, word)| word.text == wanted) {
                Some((at, _)) => taken |= 1 << at,
                None if lacking.is_empty() => lacking.push(wanted),
                None => {}
            }
        }
        (taken, lacking)
    }
}

pub(super) fn knows(syntax: &Syntax, word: &Word<'_>) -> bool {
    syntax.mnemonic().iter().any(|modifier| modifier.has_word(word.text))
}
