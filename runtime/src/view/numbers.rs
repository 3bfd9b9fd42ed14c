//! Keeps the value of a Rust number that becomes an operand.
//!
//! PTX converts no constant: it cuts an integer to the operand's width, and takes the bits of a `0f` literal for the
//! low half of an `.f64`. So a Rust number is [fitted](fit_numbers) to its operand's type when an instruction is made,
//! and the checker refuses one that [would still change](Literal::keeps_value_as).

use super::operand_types::operand_type;
use crate::ast::{Expr, Literal, Operand, Value};
use crate::table::{Environment, FieldsMut, Forms, OperandMut, OperandRef, Syntax};
use crate::vocabulary::{ScalarType, TypeClass};

impl Literal {
    /// Whether an operand of type `ty` has this literal's value. A float may be rounded, but not to 0 or infinity.
    ///
    /// It is true for a type that takes no constant of this kind, since ptxas refuses that anyway.
    pub(crate) fn keeps_value_as(&self, ty: ScalarType) -> bool {
        let integer = match self.value() {
            Value::Signed(value) => i128::from(value),
            Value::Unsigned(value) => i128::from(value),
            Value::F32(_) => return ty != ScalarType::F64,
            Value::F64(double) if ty == ScalarType::F32 => {
                let single = double as f32;
                return (single == 0.0) == (double == 0.0) && single.is_infinite() == double.is_infinite();
            }
            Value::F64(_) => return true,
        };
        let half = 1_i128 << (ty.bits().clamp(1, 126) - 1);
        match ty.class() {
            TypeClass::Signed => (-half..half).contains(&integer),
            TypeClass::Unsigned | TypeClass::Predicate => (0..2 * half).contains(&integer),
            TypeClass::Bits => (-half..2 * half).contains(&integer),
            _ => true,
        }
    }

    /// This number as a float of type `ty`. `None` if `ty` is no such type, or if the value would be lost.
    fn as_float(&self, ty: ScalarType) -> Option<Self> {
        let exactly = |integer: i128| Some(integer as f64).filter(|&float| float as i128 == integer);
        let (double, may_round) = match self.value() {
            Value::Signed(value) => (exactly(value.into())?, false),
            Value::Unsigned(value) => (exactly(value.into())?, false),
            Value::F32(_) if ty == ScalarType::F32 => return None,
            Value::F32(value) => (value.into(), false),
            Value::F64(value) => (value, self.keeps_value_as(ty)),
        };
        match ty {
            ScalarType::F32 if may_round || f64::from(double as f32) == double => Some((double as f32).into()),
            ScalarType::F64 => Some(double.into()),
            _ => None,
        }
    }
}

impl Operand {
    /// The literal, if the operand was made from a Rust number.
    #[inline]
    pub(crate) fn rust_number(&self) -> Option<&Literal> {
        match self {
            Self::Immediate(Expr::Literal(literal)) if literal.is_rust_number() => Some(literal),
            _ => None,
        }
    }
}

impl<'a> OperandRef<'a> {
    /// The Rust numbers that the operand is or lists.
    pub(crate) fn rust_numbers(self) -> impl Iterator<Item = &'a Literal> {
        self.elements().iter().filter_map(Operand::rust_number)
    }
}

impl<'a> OperandMut<'a> {
    /// The members of a vector or a list, or else the value itself. An address has none.
    pub(super) fn elements(self) -> &'a mut [Operand] {
        match self {
            Self::Value(Operand::Vector(elements)) => elements,
            Self::Value(operand) => std::slice::from_mut(operand),
            Self::List(elements) => elements,
            Self::Address(_) => &mut [],
        }
    }
}

/// Fits the Rust numbers of a form's struct. The generated constructors and setters call it.
#[inline]
pub fn fitted<T: Forms>(mut form: T) -> T {
    let facts = form.fields().syntax();
    fit_numbers(form.fields_mut(), facts);
    form
}

/// Converts each Rust number in a floating-point operand to that operand's type, where that keeps its value.
pub(super) fn fit_numbers(mut fields: FieldsMut<'_>, facts: &'static Syntax) {
    for index in 0..facts.operands.len() {
        if fields.shared().operand(index).is_none_or(|operand| operand.rust_numbers().next().is_none()) {
            continue;
        }
        let ty = if facts.operands[index].declarations.is_empty() {
            // Pasted text without facts says no more than its modifiers.
            let values = fields.shared().values();
            let environment = Environment::new(facts, &values);
            let mut types = environment.words().filter_map(ScalarType::from_word);
            types.next().filter(|first| types.all(|other| other == *first))
        } else {
            operand_type(fields.shared(), facts, index)
        };
        let (Some(ty), Some(operand)) = (ty, fields.reborrow().operand_mut(index)) else { continue };
        for element in operand.elements() {
            if let Some(float) = element.rust_number().and_then(|number| number.as_float(ty)) {
                *element = float.into();
            }
        }
    }
}
