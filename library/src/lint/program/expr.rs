//! The formulas of one instruction, with registers and constants in place of its operands.

use ptx_instr_runtime::__internal::Operation;

use crate::ast::SpecialRegister;
use crate::{ScalarType, StateSpace};

#[derive(Clone)]
pub enum Expr {
    Unknown,
    Constant(i128),
    /// A register, read as this type.
    Register(usize, Type),
    Special(SpecialRegister),
    /// The address of a variable.
    Variable(usize),
    /// A value that wraps around as this type does.
    Wrap(Type, Box<Expr>),
    Apply(Operation, Box<[Expr]>),
    /// A conversion or a test of an address, for this state space.
    InSpace(Operation, StateSpace, Box<Expr>),
}

/// A type, as far as integers care. A predicate is one signed bit, so that true is -1.
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Type {
    pub bits: u32,
    pub is_signed: bool,
}

impl Type {
    pub const PREDICATE: Self = Self { bits: 1, is_signed: true };

    pub fn unsigned(bits: u32) -> Self {
        Self { bits, is_signed: false }
    }

    /// The number that the low bits of `number` stand for in this type.
    #[inline]
    pub fn wrap(self, number: i128) -> i128 {
        match i128::BITS.checked_sub(self.bits) {
            Some(i128::BITS) => 0,
            Some(unused) if self.is_signed => number << unused >> unused,
            Some(unused) => ((number as u128) << unused >> unused) as i128,
            None => number,
        }
    }
}

impl From<ScalarType> for Type {
    fn from(ty: ScalarType) -> Self {
        if ty == ScalarType::Pred { Self::PREDICATE } else { Self { bits: ty.bits(), is_signed: ty.is_signed() } }
    }
}

impl Expr {
    /// Applies an operation, and folds it if its arguments allow.
    pub fn apply(operation: Operation, arguments: impl Into<Box<[Self]>>) -> Self {
        let arguments = arguments.into();
        match (operation, &*arguments, arithmetic(operation)) {
            (Operation::Select, [Self::Constant(condition), yes, no], _) => {
                if *condition == 0 { no } else { yes }.clone()
            }
            (Operation::Divide | Operation::Remainder, [_, Self::Constant(0)], _) => Self::Unknown,
            (Operation::And, [Self::Constant(0), _] | [_, Self::Constant(0)], _) => Self::Constant(0),
            (Operation::Add | Operation::ShiftLeft | Operation::ShiftRight, [left, Self::Constant(0)], _) => {
                left.clone()
            }
            (_, [Self::Constant(left), Self::Constant(right)], Some(compute)) => Self::Constant(compute(*left, *right)),
            _ => Self::Apply(operation, arguments),
        }
    }

    pub fn with(self, operation: Operation, constant: impl Into<i128>) -> Self {
        Self::apply(operation, [self, Self::Constant(constant.into())])
    }

    /// Whether the expression, or a part of it, passes the test.
    pub fn any(&self, test: &mut dyn FnMut(&Self) -> bool) -> bool {
        test(self)
            || match self {
                Self::Wrap(_, inner) | Self::InSpace(_, _, inner) => inner.any(test),
                Self::Apply(_, arguments) => arguments.iter().any(|argument| argument.any(test)),
                _ => false,
            }
    }
}

/// The function behind an operation on plain numbers. One with a single argument ignores the second.
pub fn arithmetic(operation: Operation) -> Option<fn(i128, i128) -> i128> {
    fn count(number: i128) -> u32 {
        number.clamp(0, 127) as u32
    }
    Some(match operation {
        Operation::Add => i128::wrapping_add,
        Operation::Subtract => i128::wrapping_sub,
        Operation::Multiply => i128::wrapping_mul,
        Operation::Divide => |a, b| a.checked_div(b).unwrap_or(0),
        Operation::Remainder => |a, b| a.checked_rem(b).unwrap_or(0),
        Operation::And => |a, b| a & b,
        Operation::Or => |a, b| a | b,
        Operation::Xor => |a, b| a ^ b,
        Operation::ShiftLeft => |a, b| a << count(b),
        Operation::ShiftRight => |a, b| a >> count(b),
        Operation::Equal => |a, b| -i128::from(a == b),
        Operation::NotEqual => |a, b| -i128::from(a != b),
        Operation::Less => |a, b| -i128::from(a < b),
        Operation::LessOrEqual => |a, b| -i128::from(a <= b),
        Operation::Greater => |a, b| -i128::from(a > b),
        Operation::GreaterOrEqual => |a, b| -i128::from(a >= b),
        Operation::Min => i128::min,
        Operation::Max => i128::max,
        Operation::Low => |a, b| Type::unsigned(count(b)).wrap(a),
        Operation::Extend => |a, b| Type { bits: count(b), is_signed: true }.wrap(a),
        Operation::Ones => |a, _| a.count_ones().into(),
        Operation::Width => |a, _| (i128::BITS - a.leading_zeros()).into(),
        _ => return None,
    })
}
