//! The nodes of constant expressions, which stand in operands, offsets and initialisers. `evaluate.rs` computes their
//! values.

use std::cmp::Ordering;

use super::Literal;
use crate::text::keywords;

/// A constant expression. Parentheses leave no node: the printer writes those that are needed.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Expr {
    /// A number.
    Literal(Literal),
    /// `WARP_SZ`, which is 32.
    WarpSize,
    /// `~1`, `(.u64)-1`
    Unary(Box<Unary>),
    /// `1 + 2 - 3`
    Binary(Box<Chain>),
    /// `1 ? 2 : 3`
    Conditional(Box<Conditional>),
}

/// An operator before its operand.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct Unary {
    /// The operator or cast.
    pub op: UnaryOp,
    /// The expression that the operator applies to.
    pub operand: Expr,
}

/// Terms joined by operators of one precedence, applied from the left. A long sum is thus a list and not a deep tree.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct Chain {
    /// The leftmost term.
    pub first: Expr,
    /// Each further term, with the operator before it.
    pub rest: Vec<(BinaryOp, Expr)>,
}

/// `condition ? then : otherwise`
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct Conditional {
    /// An integer.
    pub condition: Expr,
    /// The value unless the condition is 0.
    pub then: Expr,
    /// The value if the condition is 0.
    pub otherwise: Expr,
}

keywords! {
    /// A prefix operator or cast.
    pub enum UnaryOp {
        Plus = "+",
        Negate = "-",
        Not = "!",
        Complement = "~",
        ToSigned = "(.s64)",
        ToUnsigned = "(.u64)",
    }
}

keywords! {
    /// An infix operator.
    pub enum BinaryOp {
        Multiply = "*",
        Divide = "/",
        Remainder = "%",
        Add = "+",
        Subtract = "-",
        ShiftLeft = "<<",
        ShiftRight = ">>",
        Less = "<",
        LessOrEqual = "<=",
        Greater = ">",
        GreaterOrEqual = ">=",
        Equal = "==",
        NotEqual = "!=",
        BitAnd = "&",
        BitXor = "^",
        BitOr = "|",
        And = "&&",
        Or = "||",
    }
}

impl BinaryOp {
    /// The operator's precedence, as in C. A higher number binds tighter.
    pub(crate) fn precedence(self) -> u8 {
        use BinaryOp::*;
        match self {
            Multiply | Divide | Remainder => 10,
            Add | Subtract => 9,
            ShiftLeft | ShiftRight => 8,
            Less | LessOrEqual | Greater | GreaterOrEqual => 7,
            Equal | NotEqual => 6,
            BitAnd => 5,
            BitXor => 4,
            BitOr => 3,
            And => 2,
            Or => 1,
        }
    }

    /// The result of this comparison for operands in `order`, where `None` means unordered. Returns `None` if the
    /// operator is not a comparison.
    pub(crate) fn compare(self, order: Option<Ordering>) -> Option<bool> {
        Some(match self {
            Self::Less => order.is_some_and(Ordering::is_lt),
            Self::LessOrEqual => order.is_some_and(Ordering::is_le),
            Self::Greater => order.is_some_and(Ordering::is_gt),
            Self::GreaterOrEqual => order.is_some_and(Ordering::is_ge),
            Self::Equal => order == Some(Ordering::Equal),
            Self::NotEqual => order != Some(Ordering::Equal),
            _ => return None,
        })
    }
}

impl Unary {
    /// `op operand`
    pub fn new(op: UnaryOp, operand: impl Into<Expr>) -> Self {
        Self { op, operand: operand.into() }
    }
}

impl Chain {
    /// `first op second`
    pub fn new(first: impl Into<Expr>, op: BinaryOp, second: impl Into<Expr>) -> Self {
        Self { first: first.into(), rest: vec![(op, second.into())] }
    }
}

impl Conditional {
    /// `condition ? then : otherwise`
    pub fn new(condition: impl Into<Expr>, then: impl Into<Expr>, otherwise: impl Into<Expr>) -> Self {
        Self { condition: condition.into(), then: then.into(), otherwise: otherwise.into() }
    }
}

impl From<Literal> for Expr {
    #[inline]
    fn from(literal: Literal) -> Self {
        Self::Literal(literal)
    }
}

crate::text::serde_as_text!(Expr);
