//! Estimates whether another form also matches an example. The parser would give the statement to the earlier form.

use super::draft::Draft;
use crate::spelling::words_of;
use crate::table::{Presence, Shapes, Slot, Syntax};

impl Draft {
    pub fn also_fits(&self, rival: &Syntax) -> bool {
        self.fits_operands_of(rival) && self.fits_modifiers_of(rival)
    }

    fn fits_operands_of(&self, rival: &Syntax) -> bool {
        let is_address = |slot: &Slot| slot.shapes == Shapes::ADDRESS;
        let mut given = self.given_operands().map(|(slot, _)| slot).peekable();
        for wanted in rival.operands {
            let taken = given.next_if(|own| own.place == wanted.place && is_address(own) == is_address(wanted));
            if taken.is_none() && wanted.presence == Presence::Required {
                return false;
            }
        }
        given.next().is_none()
    }

    fn fits_modifiers_of(&self, rival: &Syntax) -> bool {
        let mnemonic = self.syntax.spell(&self.values);
        let mut left: Vec<_> = words_of(&mnemonic).collect();
        for modifier in rival.mnemonic() {
            match modifier.words().iter().find_map(|choice| self.without(&left, choice)) {
                Some(rest) => left = rest,
                None if modifier.presence == Presence::Required => return false,
                None => {}
            }
        }
        left.is_empty()
    }

    /// `words` without the words of `choice`, if it has them all. Types must be taken in their order.
    fn without<'w>(&self, words: &[&'w str], choice: &str) -> Option<Vec<&'w str>> {
        let is_type = |word: &&str| self.syntax.vocabulary.is_type(word);
        let mut left = words.to_vec();
        for wanted in words_of(choice) {
            let position = left.iter().position(|word| *word == wanted)?;
            if is_type(&wanted) && left[..position].iter().any(is_type) {
                return None;
            }
            left.remove(position);
        }
        Some(left)
    }
}
