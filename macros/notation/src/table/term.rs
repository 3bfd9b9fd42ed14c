//! The expressions in facts: conditions, numbers and types. [`Environment`](super::Environment) evaluates them.

use super::Shapes;
use crate::vocabulary::{Architecture, ScalarType};

/// An integer expression over one statement and its module's header. A condition is one whose value is 0 or 1.
///
/// Each `u8` is the index of a modifier or of an operand in the form.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Term {
    /// A constant.
    Number(i64),
    /// A number that cannot be known: `_`.
    Unknown,
    /// Whether the modifier has one of these [values](super::Values).
    Is(u8, &'static [u16]),
    /// Whether two modifiers are spelled alike.
    Same(u8, u8),
    /// The first number in the modifier's spelling: 4 for `.v4`, and 1 if the modifier is absent.
    Count(u8),
    /// The number after this letter in the matrix shape: 16 for the `m` of `.m16n8k8`.
    Extent(char),
    /// The type's width: `bits(.type)`.
    Bits(TypeOf),
    /// Whether the type is a floating-point format: `float(.type)`.
    IsFloat(TypeOf),
    /// Whether the type is a signed integer: `signed(.type)`.
    IsSigned(TypeOf),
    /// Whether the optional operand is written.
    Given(u8),
    /// Whether the operand has one of these shapes: `imm(a)`, `vector(a)`, `sink(a)`.
    HasShape(u8, Shapes),
    /// Whether the operand names a register: `reg(a)`.
    IsRegister(u8),
    /// Whether the operand names a predicate register: `pred(a)`.
    IsPredicate(u8),
    /// The operand's value, if it is a constant: `value(a)`.
    Value(u8),
    /// The operand's number of elements: `len(a)`.
    Length(u8),
    /// How many of the operand's elements are `_`: `sinks(a)`.
    Sinks(u8),
    /// The module's version: 804 for 8.4.
    Version,
    /// Whether the module's target meets this architecture.
    Target(Architecture),
    /// The module's address size in bits.
    AddressSize,
    /// Whether the module's target has `texmode_independent`.
    TexmodeIndependent,
    /// `!condition`
    Not(&'static Term),
    /// An operator and its two operands.
    Binary(BinaryOp, &'static Term, &'static Term),
}

impl Term {
    /// The condition's value, if it is a constant.
    pub fn truth(&self) -> Option<bool> {
        if let Self::Number(number) = self { Some(*number != 0) } else { None }
    }
}

/// A data type, which may depend on the statement's modifiers.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum TypeOf {
    /// Always this type.
    Fixed(ScalarType),
    /// The type that the modifier at this index names.
    Modifier(u8),
    /// The type of twice the width: `wide(.type)`.
    Wide(&'static TypeOf),
}

impl TypeOf {
    /// The index of the modifier that the type depends on.
    pub fn modifier(self) -> Option<u8> {
        match self {
            Self::Fixed(_) => None,
            Self::Modifier(index) => Some(index),
            Self::Wide(narrow) => narrow.modifier(),
        }
    }
}

/// An operator, as in Rust.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[allow(missing_docs, reason = "each name says it all")]
pub enum BinaryOp {
    Or,
    And,
    Equal,
    NotEqual,
    Less,
    LessOrEqual,
    Greater,
    GreaterOrEqual,
    Add,
    Subtract,
    Multiply,
    Divide,
    Remainder,
}

impl BinaryOp {
    /// How the operator is written.
    pub const fn spelling(self) -> &'static str {
        match self {
            Self::Or => "||",
            Self::And => "&&",
            Self::Equal => "==",
            Self::NotEqual => "!=",
            Self::Less => "<",
            Self::LessOrEqual => "<=",
            Self::Greater => ">",
            Self::GreaterOrEqual => ">=",
            Self::Add => "+",
            Self::Subtract => "-",
            Self::Multiply => "*",
            Self::Divide => "/",
            Self::Remainder => "%",
        }
    }

    /// An operator binds more tightly than those with a lower number.
    pub const fn precedence(self) -> u8 {
        match self {
            Self::Or => 0,
            Self::And => 1,
            Self::Equal | Self::NotEqual | Self::Less | Self::LessOrEqual | Self::Greater | Self::GreaterOrEqual => 2,
            Self::Add | Self::Subtract => 3,
            Self::Multiply | Self::Divide | Self::Remainder => 4,
        }
    }
}
