//! Lowers conditions and numbers to the [`Term`]s of one form, and folds what is constant for that form.

use std::slice;

use super::{Lowering, narrow};
use crate::read::{Condition, OperandFunction, Reference, TypeFunction, TypeName};
use crate::resolve::{Modifier, ModifierKind};
use crate::spelling::words_of;
use crate::table::{BinaryOp, Presence, Term, TypeOf, leak};

pub const FALSE: Term = Term::Number(0);
pub const TRUE: Term = Term::Number(1);

impl Lowering<'_> {
    pub fn condition(&mut self, condition: &Condition) -> Term {
        match condition {
            Condition::Settled(term) => *term,
            Condition::Modifier(name) => self.has_modifier(name),
            Condition::Operand(name) => self.has_operand(name),
            Condition::AnyOf(members) => any(members.iter().map(|member| self.condition(member))),
            Condition::In(set, members) => self.is_among(set, members),
            Condition::OfType(function, ty) => self.of_type(*function, ty),
            Condition::OfOperand(function, name) => self.of_operand(*function, name),
            Condition::Not(inner) => not(self.condition(inner)),
            Condition::Binary(op, left, right) => self.binary(*op, left, right),
        }
    }

    /// As a condition, except that a modifier stands for the number in its word: 4 for `.v4`, and 1 if it is absent.
    pub fn number(&mut self, number: &Condition) -> Term {
        let Condition::Modifier(name) = number else { return self.condition(number) };
        match self.find_set(name).or_else(|| self.find_words(name)) {
            Some(index) => Term::Count(index),
            None => Term::Number(1),
        }
    }

    /// `None` if the form lacks the set.
    pub fn type_of(&mut self, ty: &TypeName) -> Option<TypeOf> {
        match ty {
            TypeName::Wide(half) => Some(TypeOf::Wide(leak(self.type_of(half)?))),
            TypeName::First => {
                let index = self.form.modifiers.iter().position(|modifier| modifier.is_type(self.form.vocabulary))?;
                Some(TypeOf::Modifier(narrow(index)))
            }
            TypeName::Word(name) => match self.form.vocabulary.scalar_type(&name.text) {
                Some(ty) => {
                    self.note_found(name);
                    Some(TypeOf::Fixed(ty))
                }
                None => Some(TypeOf::Modifier(self.find_set(name)?)),
            },
        }
    }

    fn binary(&mut self, op: BinaryOp, left: &Condition, right: &Condition) -> Term {
        match (op, left, right) {
            (BinaryOp::And | BinaryOp::Or, ..) => logical(op, self.condition(left), self.condition(right)),
            (BinaryOp::Equal, Condition::Modifier(left), Condition::Modifier(right)) => self.is_same(left, right),
            (BinaryOp::NotEqual, Condition::Modifier(left), Condition::Modifier(right)) => {
                not(self.is_same(left, right))
            }
            _ => Term::Binary(op, leak(self.number(left)), leak(self.number(right))),
        }
    }

    /// `.dtype == .atype`, or `.dtype == .f32`.
    fn is_same(&mut self, left: &Reference, right: &Reference) -> Term {
        match (self.find_set(left), self.find_set(right)) {
            (Some(left), Some(right)) => Term::Same(left, right),
            _ => self.is_among(left, slice::from_ref(right)),
        }
    }

    /// The member of `set` is one of `members`.
    fn is_among(&mut self, set: &Reference, members: &[Reference]) -> Term {
        // Any type may be named, since that is not a misspelling.
        for member in members {
            if self.form.vocabulary.is_type(&member.text) {
                self.note_found(member);
            }
        }
        let Some(index) = self.find_set(set) else { return FALSE };
        for member in members {
            if self.modifier(index).choices.contains(&member.text) {
                self.note_found(member);
            }
        }
        self.has_choice(index, |choice| members.iter().any(|member| member.text == choice))
    }

    /// A member of this set is there, or these words are.
    fn has_modifier(&mut self, name: &Reference) -> Term {
        if let Some(index) = self.find_set(name) {
            return self.is_written(index);
        }
        if self.find_words(name).is_none() {
            return FALSE;
        }
        self.has_any_choice(|choice| has_all_words(choice, &name.text))
    }

    fn has_operand(&mut self, name: &Reference) -> Term {
        if let Some(index) = self.find_operand(name) {
            let is_required = self.form.operands[usize::from(index)].source.presence == Presence::Required;
            return if is_required { TRUE } else { Term::Given(index) };
        }
        // A minus sign has no word, and goes by its field's name.
        let Some(index) = self.form.modifiers.iter().position(|it| it.field == name.text) else { return FALSE };
        self.note_found(name);
        self.is_written(narrow(index))
    }

    fn of_type(&mut self, function: TypeFunction, ty: &TypeName) -> Term {
        match (function, self.type_of(ty)) {
            (TypeFunction::Bits, Some(ty)) => Term::Bits(ty),
            (TypeFunction::IsFloat, Some(ty)) => Term::IsFloat(ty),
            (TypeFunction::IsSigned, Some(ty)) => Term::IsSigned(ty),
            (TypeFunction::Bits, None) => Term::Unknown,
            (TypeFunction::IsFloat | TypeFunction::IsSigned, None) => FALSE,
        }
    }

    fn of_operand(&mut self, function: OperandFunction, name: &Reference) -> Term {
        let Some(index) = self.find_operand(name) else {
            let is_unknown = matches!(function, OperandFunction::Value | OperandFunction::Length);
            return if is_unknown { Term::Unknown } else { FALSE };
        };
        match function {
            OperandFunction::HasShape(shapes) => Term::HasShape(index, shapes),
            OperandFunction::IsRegister => Term::IsRegister(index),
            OperandFunction::IsPredicate => Term::IsPredicate(index),
            OperandFunction::Value => Term::Value(index),
            OperandFunction::Length => Term::Length(index),
            OperandFunction::Sinks => Term::Sinks(index),
        }
    }

    /// The modifier is there, with any choice.
    fn is_written(&self, index: u8) -> Term {
        let modifier = self.modifier(index);
        if modifier.template.is_none() {
            return self.has_choice(index, |_| true);
        }
        if modifier.presence == Presence::Required { TRUE } else { not(Term::Is(index, &[0])) }
    }

    /// The modifier has a choice that is wanted.
    fn has_choice(&self, index: u8, is_wanted: impl Fn(&str) -> bool) -> Term {
        let modifier = self.modifier(index);
        let mut values = Vec::new();
        for (choice, value) in modifier.choices.iter().zip(1..) {
            if is_wanted(choice) {
                values.push(value);
            }
        }
        if values.is_empty() {
            return FALSE;
        }
        if modifier.kind == ModifierKind::Fixed { TRUE } else { Term::Is(index, values.leak()) }
    }

    /// Any modifier has a choice that is wanted.
    pub fn has_any_choice(&self, is_wanted: impl Fn(&str) -> bool) -> Term {
        any((0..self.form.modifiers.len()).map(|index| self.has_choice(narrow(index), &is_wanted)))
    }

    fn modifier(&self, index: u8) -> &Modifier<'_> {
        &self.form.modifiers[usize::from(index)]
    }

    /// The modifier that is the set of this name.
    pub fn find_set(&mut self, name: &Reference) -> Option<u8> {
        let is_it = |modifier: &Modifier<'_>| modifier.kind == ModifierKind::Set && modifier.name == name.text;
        let index = self.form.modifiers.iter().position(is_it)?;
        self.note_found(name);
        Some(narrow(index))
    }

    /// The first modifier with a choice that has these words.
    fn find_words(&mut self, words: &Reference) -> Option<u8> {
        let has_them = |modifier: &Modifier<'_>| modifier.choices.iter().any(|it| has_all_words(it, &words.text));
        let index = self.form.modifiers.iter().position(has_them)?;
        self.note_found(words);
        Some(narrow(index))
    }

    pub fn find_operand(&mut self, name: &Reference) -> Option<u8> {
        let index = self.form.operands.iter().position(|operand| operand.source.name == name.text)?;
        self.note_found(name);
        Some(narrow(index))
    }
}

fn has_all_words(choice: &str, words: &str) -> bool {
    words_of(words).all(|wanted| words_of(choice).any(|word| word == wanted))
}

pub fn not(term: Term) -> Term {
    match term.truth() {
        Some(true) => FALSE,
        Some(false) => TRUE,
        None => Term::Not(leak(term)),
    }
}

/// `&&` or `||`. A side that is known either decides it or drops out.
pub fn logical(op: BinaryOp, left: Term, right: Term) -> Term {
    let decisive = op == BinaryOp::Or;
    if left.truth() == Some(decisive) || right.truth() == Some(decisive) {
        return Term::Number(decisive.into());
    }
    if left.truth().is_some() {
        return right;
    }
    if right.truth().is_some() {
        return left;
    }
    Term::Binary(op, leak(left), leak(right))
}

fn any(terms: impl Iterator<Item = Term>) -> Term {
    terms.fold(FALSE, |left, right| logical(BinaryOp::Or, left, right))
}
