//! Puts the operands of a statement into the slots of a form.

use crate::ast::{Address, Operand};
use crate::table::{
    ABSENT, Argument, Binding, Content, Environment, ModifierField, OperandRef, Place, Presence, Shapes, Slot, Syntax,
    Values,
};

/// A slot, as the modifiers have settled it.
#[derive(Clone, Copy)]
pub(super) struct Expected {
    pub(super) slot: &'static Slot,
    pub(super) shapes: Shapes,
    /// Whether it must be there or must not. `None` leaves it to the operands.
    pub(super) is_wanted: Option<bool>,
}

/// A form whose modifiers fit a mnemonic.
pub(super) struct Candidate {
    pub(super) syntax: &'static Syntax,
    pub(super) path: Box<[u16]>,
    pub(super) values: Values,
    pub(super) expected: Box<[Expected]>,
}

impl Candidate {
    pub(super) fn new(syntax: &'static Syntax, path: &[u16], values: Values) -> Self {
        let environment = Environment::new(syntax, &values);
        let expect = |slot: &'static Slot| {
            let is_wanted = if slot.presence == Presence::Required {
                Some(true)
            } else {
                slot.present.and_then(|it| environment.holds(it))
            };
            Expected { slot, shapes: environment.shapes(slot), is_wanted }
        };
        Self { syntax, path: path.into(), expected: syntax.operands.iter().map(expect).collect(), values }
    }
}

impl Binding {
    /// Gives each slot an argument of its field's own type: a vector's element, or an array's element as an address.
    pub(super) fn settle(&mut self, slots: &[Slot], arguments: &mut Vec<Argument>) {
        let mut element = 0;
        for (slot, source) in slots.iter().zip(&mut self.sources).filter(|(_, source)| **source != ABSENT) {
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
        self.from(0, 0)
    }

    /// Whether the slots from `slot` on take exactly the arguments from `next` on. Optional ones fill from the left.
    fn from(&mut self, mut slot: usize, mut next: usize) -> bool {
        let expected = &*self.candidate.expected;
        while let Some(wanted) = expected.get(slot) {
            let is_wanted = match wanted.slot.presence {
                Presence::WithPrevious => Some(self.binding.sources[slot - 1] != ABSENT),
                _ => wanted.is_wanted,
            };
            if is_wanted != Some(false) {
                match (self.fill(slot, next), is_wanted) {
                    (Some(slots), Some(true)) => {
                        (slot, next) = (slot + slots, next + 1);
                        continue;
                    }
                    (Some(slots), _) if self.from(slot + slots, next + 1) => return true,
                    (None, Some(true)) => return self.fail(next, slot),
                    (None, _) if next < self.arguments.len() => _ = self.fail(next, slot),
                    _ => {}
                }
            }
            self.binding.sources[slot] = ABSENT;
            slot += 1;
        }
        next == self.arguments.len() || (next > self.binding.stuck.0 || next == 0) && self.fail(next, slot)
    }

    #[cold]
    fn fail(&mut self, argument: usize, slot: usize) -> bool {
        self.binding.stuck = self.binding.stuck.max((argument, slot));
        false
    }

    /// Puts an argument into a slot, and returns how many slots it fills.
    #[inline]
    fn fill(&mut self, index: usize, next: usize) -> Option<usize> {
        let (expected, argument) = (&self.candidate.expected[index], self.arguments.get(next)?);
        let slot = expected.slot;
        if slot.place == Place::VectorFirst {
            return self.fill_from_vector(index, next);
        }
        // In `{, offset} {, depth}`, a lone name is the scalar.
        let is_for_next = |next: &Expected| next.is_wanted.is_none() && next.shapes.has(Shapes::NAME);
        let is_vector_register = || {
            self.takes_vector_registers
                && !(expected.is_wanted.is_none() && self.candidate.expected.get(index + 1).is_some_and(is_for_next))
                && argument.shape == Shapes::NAME
                && expected.shapes.has(Shapes::VECTOR_REGISTER)
        };
        if slot.place != argument.place || !(expected.shapes.has(argument.shape) || is_vector_register()) {
            return None;
        }
        let is_plain = slot.values.is_empty() && slot.selector.is_none() && slot.minus.is_none();
        if !(is_plain && !argument.minus && argument.selector.is_empty()) {
            self.decorate(slot, argument)?;
        }
        self.binding.sources[index] = next as u8;
        Some(1)
    }

    /// Matches a literal's value, a minus sign and a selector.
    fn decorate(&mut self, slot: &Slot, argument: &Argument) -> Option<()> {
        if let (Content::Value(operand), [_, ..]) = (&argument.content, slot.values) {
            slot.values.contains(&operand.as_i64()?).then_some(())?;
        }
        match slot.minus {
            Some(index) => self.binding.values[usize::from(index)] = argument.minus.value(),
            None => (!argument.minus).then_some(())?,
        }
        let written = &self.text[argument.selector.range()];
        let Some(index) = slot.selector.map(usize::from) else { return written.is_empty().then_some(()) };
        let selector = &self.candidate.syntax.modifiers[index];
        let is_left_out = written.is_empty() && selector.presence != Presence::Required;
        self.binding.values[index] = if is_left_out { 0 } else { selector.find(written)? };
        Some(())
    }

    fn fill_from_vector(&mut self, first: usize, next: usize) -> Option<usize> {
        let argument = &self.arguments[next];
        let Content::Value(Operand::Vector(elements)) = &argument.content else { return None };
        let slots = &self.candidate.expected[first..];
        let length = 1 + slots[1..].iter().take_while(|it| it.slot.place == Place::VectorNext).count();
        let fits =
            |(expected, element): (&Expected, &Operand)| expected.shapes.has(Shapes::of(OperandRef::Value(element)));
        let is_bare = argument.place == Place::Next && argument.selector.is_empty();
        (is_bare && elements.len() == length && slots.iter().zip(elements).all(fits)).then_some(())?;
        self.binding.sources[first..][..length].fill(next as u8);
        Some(length)
    }
}
