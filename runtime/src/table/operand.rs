//! An operand of any form, and what an instruction does with it.

use crate::ast::{Address, Name, Operand};

/// What an instruction does with an operand.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Role {
    /// It is read. So are the registers of an address, whatever happens to the memory there.
    Read,
    /// It is written.
    Written,
    /// It is both, as an accumulator is.
    Both,
}

impl Role {
    /// Whether its value before the instruction matters.
    pub const fn is_read(self) -> bool {
        !matches!(self, Self::Written)
    }

    /// Whether the instruction changes it.
    pub const fn is_written(self) -> bool {
        !matches!(self, Self::Read)
    }
}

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

/// What an instruction does to memory.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum AccessKind {
    /// It reads.
    Load,
    /// It writes.
    Store,
    /// It reads and writes in one atomic step.
    Atomic,
    /// It reads and writes, as on an accumulator in tensor memory.
    Update,
    /// Its block has no fact about this address. It may do any of the above, or nothing.
    Unknown,
}

impl<'a> OperandRef<'a> {
    pub(crate) fn each_name(self, visit: &mut dyn FnMut(&'a Name)) {
        match self {
            Self::Value(Operand::Element(element)) | Self::Address(Address::Element(element)) => {
                visit(&element.array);
                Self::Value(&element.index).each_name(visit);
            }
            Self::Value(Operand::Vector(elements)) => Self::List(elements).each_name(visit),
            Self::Value(operand) => operand.name().into_iter().for_each(visit),
            Self::Address(address) => address.base().into_iter().for_each(visit),
            Self::List(elements) => elements.iter().for_each(|element| Self::Value(element).each_name(visit)),
        }
    }
}
