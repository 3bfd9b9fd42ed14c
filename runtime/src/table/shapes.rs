//! The ways in which an operand can be written.

use std::ops::BitOr;

use super::OperandRef;
use crate::ast::Operand;

/// A set of the ways in which an operand can be written.
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Shapes(u16);

impl Shapes {
    pub const NONE: Self = Self(0);
    pub const NAME: Self = Self(1);
    pub const NOT: Self = Self(1 << 1);
    pub const OFFSET: Self = Self(1 << 2);
    pub const ELEMENT: Self = Self(1 << 3);
    pub const CONSTANT: Self = Self(1 << 4);
    pub const VECTOR: Self = Self(1 << 5);
    pub const VECTOR_WITH_SINK: Self = Self(1 << 6);
    pub const SINK: Self = Self(1 << 7);
    pub const BRACKETS: Self = Self(1 << 8);
    pub const LIST: Self = Self(1 << 9);
    /// A name in a vector's place. It is tried last, since a scalar operand may have the better claim.
    pub const VECTOR_REGISTER: Self = Self(1 << 10);

    pub const VALUE: Self = Self((1 << 8) - 1);
    pub const BRACES: Self = Self(Self::VECTOR.0 | Self::VECTOR_WITH_SINK.0);
    pub const ADDRESS: Self = Self(Self::BRACKETS.0 | Self::ELEMENT.0);

    #[inline]
    pub(crate) fn of(operand: OperandRef<'_>) -> Self {
        match operand {
            OperandRef::Value(Operand::Name(_) | Operand::Component(..) | Operand::Special(_)) => Self::NAME,
            OperandRef::Value(Operand::Not(_)) => Self::NOT,
            OperandRef::Value(Operand::Immediate(_)) => Self::CONSTANT,
            OperandRef::Value(Operand::Offset(_)) => Self::OFFSET,
            OperandRef::Value(Operand::Element(_)) => Self::ELEMENT,
            OperandRef::Value(Operand::Vector(all)) if all.iter().any(|it| matches!(it, Operand::Sink)) => {
                Self::VECTOR_WITH_SINK
            }
            OperandRef::Value(Operand::Vector(_)) => Self::VECTOR,
            OperandRef::Value(Operand::Sink) => Self::SINK,
            OperandRef::Address(_) => Self::BRACKETS,
            OperandRef::List(_) => Self::LIST,
        }
    }

    #[inline]
    pub(crate) fn has(self, any_of: Self) -> bool {
        self.0 & any_of.0 != 0
    }

    /// A single shape as a number below 16.
    #[inline]
    pub(crate) fn index(self) -> u32 {
        self.0.trailing_zeros()
    }

    pub(crate) fn when(self, condition: bool) -> Self {
        if condition { self } else { Self::NONE }
    }
}

impl BitOr for Shapes {
    type Output = Self;

    fn bitor(self, other: Self) -> Self {
        Self(self.0 | other.0)
    }
}
