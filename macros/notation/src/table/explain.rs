//! Finds the modifiers and operands behind a condition's value, so that a diagnostic can name them.

use super::{BinaryOp, Environment, Operands, Term, TypeOf};

impl<O: Operands + ?Sized> Environment<'_, O> {
    /// Adds to `found` the index of each written modifier that gives `term` its value.
    pub fn witnesses(&self, term: &Term, found: &mut Vec<u8>) {
        let mut add = |index: u8| {
            if self.values[usize::from(index)] != 0 && !found.contains(&index) {
                found.push(index);
            }
        };
        match *term {
            Term::Is(index, _) | Term::Count(index) => add(index),
            Term::Bits(TypeOf::Modifier(index)) | Term::IsFloat(TypeOf::Modifier(index)) => add(index),
            Term::IsSigned(TypeOf::Modifier(index)) => add(index),
            Term::Same(a, b) => {
                add(a);
                add(b);
            }
            Term::Not(inner) => self.witnesses(inner, found),
            Term::Binary(op, left, right) => {
                let is_logical = matches!(op, BinaryOp::And | BinaryOp::Or);
                for side in [left, right] {
                    if !is_logical || self.holds(side) == self.holds(term) {
                        self.witnesses(side, found);
                    }
                }
            }
            _ => {}
        }
    }

    /// The words or operands of which any one would make the false `term` true. Empty if no single one would.
    pub fn remedies(&self, term: &Term) -> Vec<&'static str> {
        match *term {
            Term::Is(index, values) => {
                let words = values.iter().map(|value| self.syntax.modifiers[usize::from(index)].word(*value));
                words.filter(|word| !word.is_empty()).collect()
            }
            Term::Given(index) => vec![self.syntax.operands[usize::from(index)].name],
            Term::Binary(BinaryOp::Or, left, right) => [self.remedies(left), self.remedies(right)].concat(),
            Term::Binary(BinaryOp::And, left, right) => {
                self.remedies(if self.holds(left) == Some(false) { left } else { right })
            }
            _ => Vec::new(),
        }
    }
}

impl Term {
    /// The index of the first operand that the term looks at.
    pub fn first_operand(&self) -> Option<u8> {
        match *self {
            Self::Given(index) | Self::HasShape(index, _) | Self::IsRegister(index) | Self::IsPredicate(index) => {
                Some(index)
            }
            Self::Value(index) | Self::Length(index) | Self::Sinks(index) => Some(index),
            Self::Not(inner) => inner.first_operand(),
            Self::Binary(_, left, right) => left.first_operand().or(right.first_operand()),
            _ => None,
        }
    }
}
