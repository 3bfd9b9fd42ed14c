//! References to an operand of any form, whatever the type of its field.

use super::Shapes;
use crate::ast::{Address, Name, Operand};

/// The content of an operand's field.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum OperandRef<'a> {
    /// `%r1`, `4`, `{%f1, %f2}`
    Value(&'a Operand),
    /// `[%rd1+4]`
    Address(&'a Address),
    /// A call's `(a, b)`.
    List(&'a [Operand]),
}

/// The content of an operand's field, to change it.
#[derive(Debug)]
#[non_exhaustive]
pub enum OperandMut<'a> {
    /// `%r1`, `4`, `{%f1, %f2}`
    Value(&'a mut Operand),
    /// `[%rd1+4]`
    Address(&'a mut Address),
    /// A call's `(a, b)`.
    List(&'a mut Vec<Operand>),
}

impl<'a> OperandRef<'a> {
    /// How it is written, as a set of one shape.
    #[inline]
    pub(crate) fn shape(self) -> Shapes {
        match self {
            Self::Value(Operand::Name(_) | Operand::Component(..) | Operand::Special(_)) => Shapes::NAME,
            Self::Value(Operand::Not(_)) => Shapes::NOT,
            Self::Value(Operand::Immediate(_)) => Shapes::CONSTANT,
            Self::Value(Operand::Offset(_)) => Shapes::OFFSET,
            Self::Value(Operand::Element(_)) => Shapes::ELEMENT,
            Self::Value(Operand::Vector(all)) if all.iter().any(|it| matches!(it, Operand::Sink)) => {
                Shapes::VECTOR_WITH_SINK
            }
            Self::Value(Operand::Vector(_)) => Shapes::VECTOR,
            Self::Value(Operand::Sink) => Shapes::SINK,
            Self::Address(_) => Shapes::BRACKETS,
            Self::List(_) => Shapes::LIST,
        }
    }

    /// The members of a vector or a list, or else the value itself. An address has none.
    pub(crate) fn elements(self) -> &'a [Operand] {
        match self {
            Self::Value(Operand::Vector(elements)) => elements,
            Self::Value(operand) => std::slice::from_ref(operand),
            Self::List(elements) => elements,
            Self::Address(_) => &[],
        }
    }

    /// The names in it, from left to right.
    #[doc(hidden)]
    pub fn names(self) -> Names<'a> {
        let (base, index) = match self {
            Self::Address(Address::Element(element)) => (Some(&element.array), Some(&element.index)),
            Self::Address(address) => (address.base(), None),
            Self::Value(_) | Self::List(_) => (None, None),
        };
        Names { base, index, rest: self.elements(), outer: Vec::new() }
    }

    pub(crate) fn each_name(self, visit: &mut dyn FnMut(&'a Name)) {
        self.names().for_each(visit);
    }
}

/// An iterator over the names in an operand. It goes through its own fields in the order of their declaration.
pub struct Names<'a> {
    base: Option<&'a Name>,
    index: Option<&'a Operand>,
    rest: &'a [Operand],
    /// What follows a vector within a vector. PTX has none, so this never allocates for it.
    outer: Vec<&'a [Operand]>,
}

impl<'a> Names<'a> {
    fn next_operand(&mut self) -> Option<&'a Operand> {
        if let Some(index) = self.index.take() {
            return Some(index);
        }
        if self.rest.is_empty() {
            self.rest = self.outer.pop()?;
        }
        self.rest.split_off_first()
    }
}

impl<'a> Iterator for Names<'a> {
    type Item = &'a Name;

    fn next(&mut self) -> Option<&'a Name> {
        if let Some(base) = self.base.take() {
            return Some(base);
        }
        loop {
            let operand = self.next_operand()?;
            match operand {
                Operand::Element(element) => self.index = Some(&element.index),
                Operand::Vector(elements) => {
                    if !self.rest.is_empty() {
                        self.outer.push(self.rest);
                    }
                    self.rest = elements;
                }
                _ => {}
            }
            if let Some(name) = operand.name() {
                return Some(name);
            }
        }
    }
}
