//! What generated code builds a form's struct from.

use super::bind::{Binding, NONE, Source};
use super::{Argument, Content, ModifierField};
use crate::Span;
use crate::ast::{Address, Operand, UsualLiteral};

/// A name, a literal or `[name+literal]` that is only located so far. It is built once, in its field.
#[derive(Clone, Copy, Default)]
pub(crate) struct Plain {
    /// Empty for a literal.
    pub(crate) name: Span,
    pub(crate) number: Option<UsualLiteral>,
}

/// A matched statement, from which generated code builds its struct.
pub struct Parts<'a> {
    pub(super) path: &'a [u16],
    pub(super) binding: &'a Binding,
    /// The operands are in one of these two, and the other is empty.
    pub(super) arguments: &'a mut [Argument],
    pub(super) plain: &'a [Plain],
    pub(super) text: &'a str,
    pub(super) mnemonic: Span,
    pub(super) span: Span,
}

impl Parts<'_> {
    /// The variant to take in the next enum.
    #[inline]
    pub fn variant(&mut self) -> usize {
        let variant = self.path[0].into();
        self.path = &self.path[1..];
        variant
    }

    #[inline]
    pub fn modifier<T: ModifierField>(&self, index: usize) -> T {
        T::from_value(self.binding.values[index])
    }

    #[inline]
    pub fn span(&self) -> Span {
        self.span
    }

    pub(crate) fn mnemonic(&self) -> Span {
        self.mnemonic
    }

    /// Where the operand of a slot stands. For an element of a vector, that is the whole vector.
    pub(crate) fn span_of(&self, slot: usize) -> Option<Span> {
        self.arguments.get(usize::from(self.binding.sources.get(slot)?.argument)).map(|argument| argument.span)
    }

    #[inline]
    pub(super) fn has(&self, slot: usize) -> bool {
        self.binding.sources[slot].argument != NONE
    }

    fn take_content(&mut self, slot: usize) -> Content {
        let argument = &mut self.arguments[usize::from(self.binding.sources[slot].argument)];
        std::mem::replace(&mut argument.content, Content::Value(Operand::Sink))
    }

    #[inline(always)]
    fn plain(&self, slot: usize) -> Option<&Plain> {
        self.plain.get(usize::from(self.binding.sources[slot].argument))
    }

    /// The operand's shape was matched before, so this and its kin find what they expect.
    pub(super) fn take_value(&mut self, slot: usize) -> Operand {
        match self.plain(slot) {
            Some(Plain { name, number: Some(number) }) if name.is_empty() => Operand::Immediate(number.into_expr()),
            Some(plain) => Operand::Name(plain.name.in_text(self.text)),
            None => self.take_parsed_value(slot),
        }
    }

    #[inline(never)]
    fn take_parsed_value(&mut self, slot: usize) -> Operand {
        let Source { argument, element } = self.binding.sources[slot];
        let operand = match &mut self.arguments[usize::from(argument)].content {
            Content::Value(Operand::Vector(elements)) if element != NONE => &mut elements[usize::from(element)],
            Content::Value(operand) => operand,
            _ => unreachable!("the operand has the shape of a value"),
        };
        std::mem::replace(operand, Operand::Sink)
    }

    pub(super) fn take_address(&mut self, slot: usize) -> Address {
        if let Some(Plain { name, number }) = self.plain(slot) {
            return Address::Based { base: name.in_text(self.text), offset: number.map(UsualLiteral::into_expr) };
        }
        match self.take_content(slot) {
            Content::Address(address) => address,
            Content::Value(Operand::Element(element)) => Address::Element(element),
            _ => unreachable!("the operand has the shape of an address"),
        }
    }

    /// Empty where an optional list is absent.
    pub(super) fn take_list(&mut self, slot: usize) -> Vec<Operand> {
        match self.has(slot).then(|| self.take_content(slot)) {
            Some(Content::List(list)) => list,
            _ => Vec::new(),
        }
    }
}
