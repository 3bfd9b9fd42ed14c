//! Estimates whether another form also takes a statement. The parser gives it to the earlier one.

use super::draft::Draft;
use crate::model::{Form, Position, Presence, Shape};
use crate::spelling::words_of;

impl Draft<'_> {
    pub fn also_fits(&self, rival: &Form) -> bool {
        self.fits_operands_of(rival) && self.fits_modifiers_of(rival)
    }

    fn fits_operands_of(&self, rival: &Form) -> bool {
        let mut given = self.given_operands().map(|(operand, _)| operand).peekable();
        for wanted in &rival.operands {
            let is_address = wanted.shape == Shape::Address;
            let taken = given.next_if(|own| own.place == wanted.place && (own.shape == Shape::Address) == is_address);
            if taken.is_none() && wanted.presence == Presence::Required {
                return false;
            }
        }
        given.next().is_none()
    }

    fn fits_modifiers_of(&self, rival: &Form) -> bool {
        let mnemonic = self.mnemonic();
        let mut left: Vec<_> = words_of(&mnemonic).collect();
        for modifier in rival.modifiers.iter().filter(|modifier| modifier.position != Position::OnOperand) {
            let choices = self.instruction.choices(modifier);
            match choices.into_iter().find_map(|choice| self.without(&left, choice)) {
                Some(rest) => left = rest,
                None if modifier.presence == Presence::Required => return false,
                None => {}
            }
        }
        left.is_empty()
    }

    /// The words that are left after those of `choice`, if all are there. Types are taken in their order.
    fn without<'w>(&self, words: &[&'w str], choice: &str) -> Option<Vec<&'w str>> {
        let mut left = words.to_vec();
        for wanted in words_of(choice) {
            let position = left.iter().position(|word| *word == wanted)?;
            if self.vocabulary.is_type(wanted) && left[..position].iter().any(|word| self.vocabulary.is_type(word)) {
                return None;
            }
            left.remove(position);
        }
        Some(left)
    }
}
