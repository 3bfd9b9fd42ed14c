//! The syntactic shapes of operands. The parser knows no declarations, so it tells forms apart by shapes alone.

use std::ops::BitOr;

use super::{Environment, Kind, Operands, Role, Slot};
use crate::vocabulary::ScalarType;

/// A set of the ways in which an operand can be written, with one bit for each.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Shapes(pub u16);

impl Shapes {
    /// The empty set.
    pub const NONE: Self = Self(0);
    /// `%r1`, `%v.x`, `%tid.x`
    pub const NAME: Self = Self(1);
    /// `!p`
    pub const NOT: Self = Self(1 << 1);
    /// `a+4`
    pub const OFFSET: Self = Self(1 << 2);
    /// `a[4]`
    pub const ELEMENT: Self = Self(1 << 3);
    /// `4`
    pub const CONSTANT: Self = Self(1 << 4);
    /// `{a, b}`
    pub const VECTOR: Self = Self(1 << 5);
    /// `{a, _}`
    pub const VECTOR_WITH_SINK: Self = Self(1 << 6);
    /// `_`
    pub const SINK: Self = Self(1 << 7);
    /// `[a]`
    pub const BRACKETS: Self = Self(1 << 8);
    /// `(a, b)`
    pub const LIST: Self = Self(1 << 9);
    /// A name in a vector's place. The parser tries it last, since a scalar operand may fit the name better.
    pub const VECTOR_REGISTER: Self = Self(1 << 10);

    /// Anything but an address in brackets and a list.
    pub const VALUE: Self = Self((1 << 8) - 1);
    /// Any vector in braces.
    pub const BRACES: Self = Self(Self::VECTOR.0 | Self::VECTOR_WITH_SINK.0);
    /// `[a]` or `a[4]`
    pub const ADDRESS: Self = Self(Self::BRACKETS.0 | Self::ELEMENT.0);

    /// Whether the two sets have a shape in common.
    #[inline]
    pub fn has(self, any_of: Self) -> bool {
        self.0 & any_of.0 != 0
    }

    /// For a set of one shape, a number below 16 that identifies it.
    #[inline]
    pub fn index(self) -> u32 {
        self.0.trailing_zeros()
    }

    /// The set itself if `condition` holds, and else the empty set.
    #[inline]
    pub fn when(self, condition: bool) -> Self {
        if condition { self } else { Self::NONE }
    }
}

impl BitOr for Shapes {
    type Output = Self;

    #[inline]
    fn bitor(self, other: Self) -> Self {
        Self(self.0 | other.0)
    }
}

impl<O: Operands + ?Sized> Environment<'_, O> {
    /// The shapes that an operand can have: those of its declarations, or else those of the Syntax line.
    pub fn shapes(&self, slot: &'static Slot) -> Shapes {
        let mut shapes = Shapes::NONE;
        let mut is_settled = false;
        for declared in self.declarations(slot) {
            is_settled = self.applies(declared.when) == Some(true);
            shapes = declared.kinds.iter().fold(shapes, |shapes, kind| shapes | self.shapes_of(kind, declared.role));
        }
        if is_settled && slot.shapes == Shapes::VALUE { shapes } else { slot.shapes }
    }

    fn shapes_of(&self, kind: &Kind, role: Role) -> Shapes {
        match *kind {
            Kind::Typed { ty, register, constant, .. } => {
                let is_source = role == Role::Read && constant;
                let is_predicate = self.type_of(ty) == Some(ScalarType::Pred);
                Shapes::NAME.when(register)
                    | Shapes::CONSTANT.when(is_source)
                    | Shapes::OFFSET.when(is_source && register)
                    | Shapes::NOT.when(is_predicate && register && role == Role::Read)
            }
            Kind::Integer(_) => Shapes::CONSTANT,
            Kind::Vector(elements, count) => {
                let takes_sinks = elements.iter().any(|element| matches!(element, Kind::Sink | Kind::Any));
                let fits_a_register =
                    count.and_then(|count| self.number(count)).is_none_or(|count| matches!(count, 2 | 4));
                Shapes::VECTOR
                    | Shapes::VECTOR_WITH_SINK.when(takes_sinks)
                    | Shapes::VECTOR_REGISTER.when(fits_a_register)
            }
            Kind::Sink => Shapes::SINK,
            Kind::Special | Kind::Symbol => {
                Shapes::NAME | Shapes::OFFSET | Shapes::ELEMENT.when(matches!(kind, Kind::Symbol))
            }
            Kind::Label | Kind::Targets | Kind::Callee | Kind::Signature => Shapes::NAME,
            Kind::Opaque(_) => Shapes::NAME | Shapes::ELEMENT,
            Kind::Memory(_) => Shapes::NAME | Shapes::OFFSET | Shapes::CONSTANT,
            Kind::Arguments | Kind::Results | Kind::Any => Shapes::VALUE,
        }
    }
}
