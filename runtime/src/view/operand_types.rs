//! The type with which an instruction reads or writes each operand, from the `operands(..)` facts of its form.

use crate::ast::{Instruction, Operand};
use crate::table::{Environment, Fields, InstructionSet, Kind, OperandRef, Syntax};
use crate::vocabulary::ScalarType;

impl<I: InstructionSet> Instruction<I> {
    /// The type with which the instruction reads or writes the operand in the field `name`. For a vector, the type of
    /// each element.
    ///
    /// A register's declared type may differ: it may be wider, as in `ld.u8`, or untyped. `None` for an absent operand,
    /// an address, a label, a call's lists, an untyped number such as a barrier's count, and where no fact gives a
    /// type.
    pub fn operand_type(&self, name: &str) -> Option<ScalarType> {
        let facts = self.facts();
        operand_type(self.op.fields(), facts, facts.operands.iter().position(|slot| slot.field == name)?)
    }

    /// The bits that ptxas encodes for the constant in the field `name`, in that operand's [type](Self::operand_type).
    ///
    /// The bits are `0x3F80_0000` for the `1.0` of an `add.f32`, and `0xFFFF` for the `-1` of an `add.s16`. `None` for
    /// an operand that is not a constant, and where [`Value::bits_as`](crate::ast::Value::bits_as) gives `None`.
    pub fn operand_bits(&self, name: &str) -> Option<u64> {
        let OperandRef::Value(operand) = self.operand(name)? else { return None };
        operand.bits_as(self.operand_type(name)?)
    }
}

impl Operand {
    /// The bits of a constant as the type `ty`, such as those of a vector's element. A predicate has 0 or 1.
    pub fn bits_as(&self, ty: ScalarType) -> Option<u64> {
        let Self::Immediate(expr) = self else { return None };
        let value = expr.evaluate().ok()?;
        if ty == ScalarType::Pred {
            return Some(u64::from(value.as_u64()? != 0));
        }
        value.bits_as(ty)
    }
}

/// The type of the operand at `index`, by the `facts` of its form.
pub(super) fn operand_type(fields: Fields<'_>, facts: &'static Syntax, index: usize) -> Option<ScalarType> {
    let OperandRef::Value(operand) = fields.operand(index)? else { return None };
    let values = fields.values();
    let environment = Environment { operands: Some(&fields), ..Environment::new(facts, &values) };
    // Several declarations may apply, if their conditions are about the module's header or a register's declaration.
    // They must then agree.
    let mut types =
        environment.declarations(&facts.operands[index]).map(|it| type_among(it.kinds, operand, &environment));
    let first = types.next()?;
    if types.all(|other| other == first) { first } else { None }
}

/// The type of whichever of `kinds` has the shape of `operand`: a scalar, or a vector of its length.
fn type_among(kinds: &[Kind], operand: &Operand, environment: &Environment<'_>) -> Option<ScalarType> {
    let length = if let Operand::Vector(elements) = operand { Some(elements.len() as i64) } else { None };
    if length.is_none()
        && let Some(ty) = scalar_type(kinds, environment)
    {
        return Some(ty);
    }
    // A name can stand for a whole vector.
    for kind in kinds {
        let Kind::Vector(elements, count) = kind else { continue };
        let count = count.and_then(|count| environment.number(count));
        if length.is_none() || count.is_none() || length == count {
            return scalar_type(elements, environment);
        }
    }
    None
}

fn scalar_type(kinds: &[Kind], environment: &Environment<'_>) -> Option<ScalarType> {
    let typed = kinds.iter().find_map(|kind| if let Kind::Typed { ty, .. } = kind { Some(*ty) } else { None });
    match typed {
        Some(ty) => environment.type_of(ty),
        None => kinds.iter().find_map(|kind| if let Kind::Opaque(ty) = kind { Some(*ty) } else { None }),
    }
}
