//! The matcher's second step: binds the parsed operands of an instruction, its *arguments*, to the operand *slots* of a
//! candidate form.

use crate::ast::{Address, Operand};
use crate::table::{
    ABSENT, Argument, Binding, Content, Environment, OperandRef, Place, Presence, Shapes, Slot, Syntax, Values,
};

/// What a form expects of one operand, given the modifiers that are written.
#[derive(Clone, Copy)]
pub(super) struct ExpectedOperand {
    pub(super) slot: &'static Slot,
    pub(super) shapes: Shapes,
    /// Whether the operand must be present or must be absent. `None` allows both.
    pub(super) is_wanted: Option<bool>,
}

impl ExpectedOperand {
    fn new(slot: &'static Slot, environment: &Environment<'_>) -> Self {
        let is_wanted = match slot.presence {
            Presence::Required => Some(true),
            _ => slot.present.and_then(|condition| environment.holds(condition)),
        };
        Self { slot, shapes: environment.shapes(slot), is_wanted }
    }
}

/// A form whose modifiers fit a mnemonic.
pub(super) struct Candidate {
    pub(super) syntax: &'static Syntax,
    pub(super) path: Box<[u32]>,
    pub(super) values: Values,
    pub(super) expected: Box<[ExpectedOperand]>,
}

impl Candidate {
    /// `facts` is the same form as `syntax`, with the facts that it inherits.
    pub(super) fn new(syntax: &'static Syntax, facts: &'static Syntax, path: &[u32], values: Values) -> Self {
        let environment = Environment::new(facts, &values);
        let expected = facts.operands.iter().map(|slot| ExpectedOperand::new(slot, &environment)).collect();
        Self { syntax, path: path.into(), values, expected }
    }
}

impl Binding {
    /// Converts the bound arguments to the types of their slots' fields: takes a vector apart for slots that hold one
    /// element each, and makes an address of an array's element.
    pub(super) fn convert_arguments(&mut self, slots: &[Slot], arguments: &mut Vec<Argument>) {
        let mut element = 0;
        for (slot, source) in slots.iter().zip(&mut self.sources) {
            if *source == ABSENT {
                continue;
            }
            let Argument { content, span, .. } = &mut arguments[usize::from(*source)];
            element = if slot.place == Place::VectorNext { element + 1 } else { 0 };
            match (&mut *content, slot.place) {
                (Content::Value(Operand::Vector(elements)), Place::VectorFirst | Place::VectorNext) => {
                    let value = Content::Value(std::mem::replace(&mut elements[element], Operand::Sink));
                    let argument = Argument::new(value, slot.place, *span);
                    *source = arguments.len() as u8;
                    arguments.push(argument);
                }
                (Content::Value(Operand::Element(element)), _) if slot.shapes == Shapes::ADDRESS => {
                    *content = Content::Address(Address::Element(element.clone()));
                }
                _ => {}
            }
        }
    }
}

/// One attempt to fit the operands of a statement to a candidate.
pub(super) struct Binder<'a> {
    pub(super) text: &'a str,
    pub(super) candidate: &'a Candidate,
    pub(super) arguments: &'a [Argument],
    pub(super) takes_vector_registers: bool,
    pub(super) binding: &'a mut Binding,
}

impl Binder<'_> {
    #[inline]
    pub(super) fn bind(&mut self) -> bool {
        self.binding.values = self.candidate.values;
        self.binding.stuck = (0, 0);
        self.match_from(0, 0)
    }

    /// Whether the slots from `slot` on take exactly the arguments from `next` on. Optional ones fill from the left.
    fn match_from(&mut self, mut slot: usize, mut next: usize) -> bool {
        let expected = &*self.candidate.expected;
        while let Some(wanted) = expected.get(slot) {
            let is_wanted = match wanted.slot.presence {
                Presence::WithPrevious => Some(self.binding.sources[slot - 1] != ABSENT),
                _ => wanted.is_wanted,
            };
            if is_wanted != Some(false) {
                let is_required = is_wanted == Some(true);
                match self.fill(slot, next) {
                    Some(filled) if is_required => {
                        slot += filled;
                        next += 1;
                        continue;
                    }
                    Some(filled) if self.match_from(slot + filled, next + 1) => return true,
                    None if is_required => {
                        self.record_failure(next, slot);
                        return false;
                    }
                    None if next < self.arguments.len() => self.record_failure(next, slot),
                    _ => {}
                }
            }
            self.binding.sources[slot] = ABSENT;
            slot += 1;
        }
        if next == self.arguments.len() {
            return true;
        }
        // A slot that has refused this argument makes a better message than "too many operands".
        let (furthest_argument, _) = self.binding.stuck;
        if next > furthest_argument || next == 0 {
            self.record_failure(next, slot);
        }
        false
    }

    /// Records the furthest place at which an argument did not fit, for the error message.
    #[cold]
    fn record_failure(&mut self, argument: usize, slot: usize) {
        self.binding.stuck = self.binding.stuck.max((argument, slot));
    }

    /// Puts an argument into a slot, and returns how many slots it fills.
    #[inline]
    fn fill(&mut self, index: usize, next: usize) -> Option<usize> {
        let expected = &self.candidate.expected[index];
        let argument = self.arguments.get(next)?;
        let slot = expected.slot;
        if slot.place == Place::VectorFirst {
            return self.fill_from_vector(index, next);
        }
        if slot.place != argument.place {
            return None;
        }
        if !expected.shapes.has(argument.shape) && !self.takes_as_vector_register(index, argument) {
            return None;
        }
        let is_plain_slot = slot.values.is_empty() && slot.selector.is_none() && slot.minus.is_none();
        if !is_plain_slot || argument.minus || !argument.selector.is_empty() {
            self.match_value_sign_and_selector(slot, argument)?;
        }
        self.binding.sources[index] = next as u8;
        Some(1)
    }

    /// Whether the slot at `index` takes `argument` as the name of a whole vector.
    #[inline]
    fn takes_as_vector_register(&self, index: usize, argument: &Argument) -> bool {
        if !self.takes_vector_registers {
            return false;
        }
        let expected = &self.candidate.expected[index];
        // In `{, offset} {, depth}`, a lone name is the scalar.
        if expected.is_wanted.is_none()
            && let Some(following) = self.candidate.expected.get(index + 1)
            && following.is_wanted.is_none()
            && following.shapes.has(Shapes::NAME)
        {
            return false;
        }
        argument.shape == Shapes::NAME && expected.shapes.has(Shapes::VECTOR_REGISTER)
    }

    fn match_value_sign_and_selector(&mut self, slot: &Slot, argument: &Argument) -> Option<()> {
        if let Content::Value(operand) = &argument.content
            && !slot.values.is_empty()
            && !slot.values.contains(&operand.as_i64()?)
        {
            return None;
        }
        match slot.minus {
            Some(index) => self.binding.values[usize::from(index)] = argument.minus.into(),
            None if argument.minus => return None,
            None => {}
        }
        let written = &self.text[argument.selector.range()];
        if let Some(index) = slot.selector.map(usize::from) {
            let selector = &self.candidate.syntax.modifiers[index];
            let is_left_out = written.is_empty() && selector.presence != Presence::Required;
            self.binding.values[index] = if is_left_out { 0 } else { selector.find(written)? };
        } else if !written.is_empty() {
            return None;
        }
        Some(())
    }

    fn fill_from_vector(&mut self, first: usize, next: usize) -> Option<usize> {
        let argument = &self.arguments[next];
        let Content::Value(Operand::Vector(elements)) = &argument.content else { return None };
        let slots = &self.candidate.expected[first..];
        let length = 1 + slots[1..].iter().take_while(|it| it.slot.place == Place::VectorNext).count();
        if argument.place != Place::Next || !argument.selector.is_empty() || elements.len() != length {
            return None;
        }
        for (expected, element) in slots.iter().zip(elements) {
            if !expected.shapes.has(OperandRef::Value(element).shape()) {
                return None;
            }
        }
        self.binding.sources[first..][..length].fill(next as u8);
        Some(length)
    }
}
