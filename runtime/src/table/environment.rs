//! Lets the notation's evaluator of facts look at the operands of a syntax tree.

use ptx_instr_notation::table::Operands;

use super::{OperandRef, Shapes};
use crate::ast::Operand;
use crate::vocabulary::ScalarType;

/// As much as is known of one instruction, to evaluate the facts of its form.
pub type Environment<'a> = ptx_instr_notation::table::Environment<'a, dyn OperandFacts + 'a>;

/// The operands of one instruction, each by its index in the form.
pub trait OperandFacts {
    /// The operand, unless it is absent.
    fn get(&self, index: usize) -> Option<OperandRef<'_>>;

    /// The type of the register that the operand names, `Some(None)` if it names none, and `None` if that is unknown.
    fn register_type(&self, _index: usize) -> Option<Option<ScalarType>> {
        None
    }
}

impl Operands for dyn OperandFacts + '_ {
    #[inline]
    fn shape(&self, index: usize) -> Shapes {
        self.get(index).map_or(Shapes::NONE, OperandRef::shape)
    }

    /// A float is rounded up as an `.f32`. So the conditions `> 0` and `<= 1` are exact, and false for a NaN.
    fn value(&self, index: usize) -> Option<i64> {
        let OperandRef::Value(Operand::Immediate(constant)) = self.get(index)? else { return None };
        let value = constant.evaluate().ok()?;
        value.as_i64().or_else(|| Some((value.as_f64()? as f32).ceil() as i64))
    }

    fn length(&self, index: usize) -> Option<i64> {
        match self.get(index)? {
            OperandRef::Value(Operand::Vector(elements)) => Some(elements.len() as i64),
            OperandRef::List(elements) => Some(elements.len() as i64),
            _ => None,
        }
    }

    fn sinks(&self, index: usize) -> i64 {
        let elements = self.get(index).map_or(&[][..], OperandRef::elements);
        elements.iter().filter(|element| matches!(element, Operand::Sink)).count() as i64
    }

    #[inline]
    fn register(&self, index: usize) -> Option<Option<ScalarType>> {
        self.register_type(index)
    }
}
