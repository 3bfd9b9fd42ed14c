//! Evaluates constant expressions as ptxas does, for users, the checker and the layout of variables.

use std::error::Error;
use std::fmt;

use super::{BinaryOp, Expr, UnaryOp, Value};

/// Why a constant expression has no value.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum EvalError {
    /// The right side of `/` or `%` is zero.
    DivisionByZero,
    /// An operator has an integer on one side and a float on the other.
    MixedTypes,
    /// An operator that takes integers has a float.
    NotAnInteger,
}

impl fmt::Display for EvalError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::DivisionByZero => "division by zero in a constant",
            Self::MixedTypes => "a constant mixes integers and floats, which never convert",
            Self::NotAnInteger => "a constant has a float where only an integer can stand",
        })
    }
}

impl Error for EvalError {}

impl Expr {
    /// The value, by PTX's rules: integers have 64 bits and wrap around, and floats are computed as `.f64`.
    ///
    /// The result is what ptxas computes, even where the manual differs. `?:` has the type of the result that it
    /// chooses. An operator takes the raw bits of a `0f` literal for a double, so `-(0f3F800000)` is nearly -0.0.
    /// [`Value::bits_as`] converts the value to the type of an operand or a variable.
    ///
    /// # Errors
    /// For a division by zero, or a float in an integer's place.
    pub fn evaluate(&self) -> Result<Value, EvalError> {
        match self {
            Self::Literal(literal) => Ok(literal.value()),
            Self::WarpSize => Ok(Value::Signed(32)),
            Self::Unary(node) => unary(node.op, node.operand.evaluate()?),
            Self::Binary(chain) => {
                let mut value = chain.first.evaluate()?;
                for (op, right) in &chain.rest {
                    value = binary(*op, value, right.evaluate()?)?;
                }
                Ok(value)
            }
            // The manual allows floats as the two results; ptxas does not.
            Self::Conditional(choice) => {
                let then = choice.then.evaluate()?;
                let otherwise = choice.otherwise.evaluate()?;
                if then.as_f64().is_some() || otherwise.as_f64().is_some() {
                    return Err(EvalError::NotAnInteger);
                }
                Ok(if bits(choice.condition.evaluate()?)? != 0 { then } else { otherwise })
            }
        }
    }

    /// The value, if it is an integer.
    pub fn as_i64(&self) -> Option<i64> {
        self.evaluate().ok()?.as_i64()
    }
}

fn bits(value: Value) -> Result<u64, EvalError> {
    value.as_u64().ok_or(EvalError::NotAnInteger)
}

fn is_unsigned(value: Value) -> bool {
    matches!(value, Value::Unsigned(_))
}

fn integer(bits: u64, unsigned: bool) -> Value {
    if unsigned { Value::Unsigned(bits) } else { Value::Signed(bits as i64) }
}

fn truth(holds: bool) -> Value {
    Value::Signed(holds.into())
}

fn unary(op: UnaryOp, value: Value) -> Result<Value, EvalError> {
    Ok(match op {
        UnaryOp::Plus => value,
        UnaryOp::Negate => value.negated(),
        UnaryOp::Not => truth(bits(value)? == 0),
        UnaryOp::Complement => Value::Unsigned(!bits(value)?),
        UnaryOp::ToSigned => integer(bits(value)?, false),
        UnaryOp::ToUnsigned => integer(bits(value)?, true),
    })
}

fn binary(op: BinaryOp, left: Value, right: Value) -> Result<Value, EvalError> {
    match (left.as_float_operand(), right.as_float_operand()) {
        (None, None) => on_integers(op, left, right),
        (Some(a), Some(b)) => on_floats(op, a, b),
        _ => Err(EvalError::MixedTypes),
    }
}

fn on_floats(op: BinaryOp, a: f64, b: f64) -> Result<Value, EvalError> {
    let result = match op {
        BinaryOp::Add => a + b,
        BinaryOp::Subtract => a - b,
        BinaryOp::Multiply => a * b,
        BinaryOp::Divide if b == 0.0 => return Err(EvalError::DivisionByZero),
        BinaryOp::Divide => a / b,
        _ => return op.compare(a.partial_cmp(&b)).map(truth).ok_or(EvalError::NotAnInteger),
    };
    Ok(Value::F64(if result.is_nan() { nan_of(op, a, b) } else { result }))
}

/// The NaN that ptxas computes on x86-64. Rust leaves a NaN's sign and payload to the machine.
fn nan_of(op: BinaryOp, a: f64, b: f64) -> f64 {
    const QUIET: u64 = 1 << 51;
    const FROM_NUMBERS: u64 = 0xFFF8_0000_0000_0000;
    let by_priority = if matches!(op, BinaryOp::Add | BinaryOp::Multiply) { [b, a] } else { [a, b] };
    let inherited = by_priority.into_iter().find(|operand| operand.is_nan());
    f64::from_bits(inherited.map_or(FROM_NUMBERS, |nan| nan.to_bits() | QUIET))
}

fn on_integers(op: BinaryOp, left: Value, right: Value) -> Result<Value, EvalError> {
    let (a, b) = (bits(left)?, bits(right)?);
    let unsigned = is_unsigned(left) || is_unsigned(right);
    Ok(match op {
        BinaryOp::Add => integer(a.wrapping_add(b), unsigned),
        BinaryOp::Subtract => integer(a.wrapping_sub(b), unsigned),
        BinaryOp::Multiply => integer(a.wrapping_mul(b), unsigned),
        BinaryOp::Divide | BinaryOp::Remainder if b == 0 => return Err(EvalError::DivisionByZero),
        BinaryOp::Divide if unsigned => Value::Unsigned(a / b),
        BinaryOp::Divide => Value::Signed((a as i64).wrapping_div(b as i64)),
        BinaryOp::Remainder => Value::Unsigned(a % b),
        BinaryOp::ShiftLeft => integer(a.wrapping_shl(b as u32), is_unsigned(left)),
        BinaryOp::ShiftRight if is_unsigned(left) => Value::Unsigned(a.wrapping_shr(b as u32)),
        BinaryOp::ShiftRight => Value::Signed((a as i64).wrapping_shr(b as u32)),
        BinaryOp::BitAnd => integer(a & b, unsigned),
        BinaryOp::BitXor => integer(a ^ b, unsigned),
        BinaryOp::BitOr => integer(a | b, unsigned),
        BinaryOp::And => truth(a != 0 && b != 0),
        BinaryOp::Or => truth(a != 0 || b != 0),
        _ => {
            let order = if unsigned { a.cmp(&b) } else { (a as i64).cmp(&(b as i64)) };
            truth(op.compare(Some(order)) == Some(true))
        }
    })
}
