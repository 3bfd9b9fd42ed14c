//! The parser's result for one instruction, from which `fields.rs` builds the form's struct.

use std::mem::replace;

use super::{MAX_OPERANDS, OperandRef, Place, Shapes, Values};
use crate::ast::{Address, Expr, Operand};
use crate::text::{Span, SpecId};

/// An operand that is owned: the counterpart of [`OperandRef`].
#[derive(Clone)]
pub(crate) enum Content {
    Value(Operand),
    Address(Address),
    List(Vec<Operand>),
}

impl Content {
    #[inline]
    pub(crate) fn get(&self) -> OperandRef<'_> {
        match self {
            Self::Value(operand) => OperandRef::Value(operand),
            Self::Address(address) => OperandRef::Address(address),
            Self::List(list) => OperandRef::List(list),
        }
    }
}

/// An operand as it was parsed, before the matcher has assigned it to a *slot*: an operand's position in a Syntax line.
pub(crate) struct Argument {
    pub(crate) content: Content,
    /// The punctuation that joins it to the operand before.
    pub(crate) place: Place,
    pub(crate) shape: Shapes,
    pub(crate) minus: bool,
    /// The selector after it, such as `.b0`. Empty if there is none.
    pub(crate) selector: Span,
    pub(crate) span: Span,
}

impl Argument {
    #[inline]
    pub(crate) fn new(content: Content, place: Place, span: Span) -> Self {
        let shape = content.get().shape();
        Self { content, place, shape, minus: false, selector: Span::default(), span }
    }

    #[inline]
    pub(crate) fn with(self, minus: bool, selector: Span) -> Self {
        Self { minus, selector, ..self }
    }
}

/// Stands in [`Binding::sources`] for a slot without an argument.
pub(crate) const ABSENT: u8 = u8::MAX;

/// The assignment of a statement's arguments to the slots of a form. The matcher reuses one for all statements.
#[derive(Clone)]
pub(crate) struct Binding {
    /// For each slot, the index of its argument.
    pub(crate) sources: [u8; MAX_OPERANDS],
    /// The chosen modifiers.
    pub(crate) values: Values,
    /// The furthest argument that did not fit, and the slot that it was tried in.
    pub(crate) stuck: (usize, usize),
}

impl Default for Binding {
    fn default() -> Self {
        Self { sources: [ABSENT; MAX_OPERANDS], values: Values::default(), stuck: (0, 0) }
    }
}

/// A matched statement, from which its struct is built.
pub struct Parts<'a> {
    /// The spec that the text is parsed with.
    pub(crate) spec: SpecId,
    /// The index of the variant to build in each enum, from the instruction set down to the form. For a form of a
    /// spec, the last is its index in that spec.
    pub(crate) path: &'a [u32],
    pub(crate) binding: &'a Binding,
    pub(crate) arguments: &'a mut [Argument],
    pub(crate) span: Span,
}

impl Parts<'_> {
    /// The variant to take in the next enum.
    #[inline]
    pub fn variant(&mut self) -> u16 {
        *self.path.split_off_first().expect("the path has a variant for each enum") as u16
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

    /// Moves an operand out. The matcher has checked its shape, so it is a value.
    pub(super) fn take_value(&mut self, slot: usize) -> Operand {
        let Some(Content::Value(operand)) = self.content(slot) else { unreachable!("the operand is a value") };
        replace(operand, Operand::Sink)
    }

    pub(super) fn take_address(&mut self, slot: usize) -> Address {
        let Some(Content::Address(address)) = self.content(slot) else { unreachable!("the operand is an address") };
        // Any placeholder that owns no memory will do.
        replace(address, Address::Absolute(Expr::WarpSize))
    }

    /// Empty where an optional list is absent.
    pub(super) fn take_list(&mut self, slot: usize) -> Vec<Operand> {
        if let Some(Content::List(list)) = self.content(slot) { std::mem::take(list) } else { Vec::new() }
    }
}
