//! What generated code builds a form's struct from.

use std::mem::replace;

use super::bind::Binding;
use super::{Argument, Content, ModifierField};
use crate::Span;
use crate::ast::{Address, Expr, Operand};

/// A matched statement, from which generated code builds its struct.
pub struct Parts<'a> {
    pub(super) path: &'a [u16],
    pub(super) binding: &'a Binding,
    pub(super) arguments: &'a mut [Argument],
    pub(super) span: Span,
}

impl Parts<'_> {
    /// The variant to take in the next enum.
    #[inline]
    pub fn variant(&mut self) -> usize {
        usize::from(*self.path.split_off_first().expect("the path has a variant for each enum"))
    }

    #[inline]
    pub fn modifier<T: ModifierField>(&self, index: usize) -> T {
        T::from_value(self.binding.values[index])
    }

    #[inline]
    pub fn span(&self) -> Span {
        self.span
    }

    /// Where the operand of a slot stands. For an element of a vector, that is the whole vector.
    pub(crate) fn span_of(&self, slot: usize) -> Option<Span> {
        self.arguments.get(usize::from(*self.binding.sources.get(slot)?)).map(|argument| argument.span)
    }

    #[inline]
    pub(super) fn has(&self, slot: usize) -> bool {
        usize::from(self.binding.sources[slot]) < self.arguments.len()
    }

    #[inline]
    fn content(&mut self, slot: usize) -> Option<&mut Content> {
        self.arguments.get_mut(usize::from(self.binding.sources[slot])).map(|argument| &mut argument.content)
    }

    /// The operand's shape was matched before, so this and its kin find what they expect.
    pub(super) fn take_value(&mut self, slot: usize) -> Operand {
        let Some(Content::Value(operand)) = self.content(slot) else { unreachable!("the operand is a value") };
        replace(operand, Operand::Sink)
    }

    pub(super) fn take_address(&mut self, slot: usize) -> Address {
        let Some(Content::Address(address)) = self.content(slot) else { unreachable!("the operand is an address") };
        replace(address, Address::Absolute(Expr::WarpSize))
    }

    /// Empty where an optional list is absent.
    pub(super) fn take_list(&mut self, slot: usize) -> Vec<Operand> {
        if let Some(Content::List(list)) = self.content(slot) { std::mem::take(list) } else { Vec::new() }
    }
}
