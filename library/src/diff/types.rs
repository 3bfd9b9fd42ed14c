//! The types that make no difference to the machine code, as `.f32` and `.b32` make none in a load.
//!
//! Each rule is what ptxas does, and `tests/suite/diff/types.rs` tests the rules against it. Two types count as
//! different if any trial gave other machine code for them, even with the same results.

use ptx_instr_runtime::__internal::TypeClass;

use crate::ast::{Instruction, Operand};
use crate::scope::Scope;
use crate::view::{OperandMut, OperandRef};
use crate::{InstructionSet, ScalarType};

/// The type of `instruction`, if that is a `.b` type, or gives the same machine code as the `.b` type of its width.
pub(super) fn type_without_effect<I: InstructionSet>(
    instruction: &Instruction<I>,
    scope: &Scope<'_, I>,
) -> Option<ScalarType> {
    let opcode = instruction.opcode();
    let is_load = matches!(opcode, "ld" | "ldu");
    let is_access = is_load || opcode == "st";
    if !(is_access || matches!(opcode, "mov" | "selp")) || instruction.effects().is_asynchronous {
        return None;
    }
    let ty = instruction.types().next()?;
    let values = || typed_operands(instruction, ty).map(|(_, value)| value);
    // A wider register is extended or cut, which depends on the type.
    let has_same_width =
        |name: &_| scope.resolve(name).and_then(|it| it.storage()).is_some_and(|it| it.ty.bits() == ty.bits());
    let is_exact =
        || values().flat_map(|value| OperandRef::Value(value).names()).all(|name| has_same_width(name.as_str()));
    let is_without_effect = match ty.class() {
        TypeClass::Bits => true,
        // A form without facts about its operands may do anything with them.
        _ if values().next().is_none() => false,
        TypeClass::Unsigned if is_access => {
            is_load || is_exact() || !values().any(|value| matches!(value, Operand::Vector(_)))
        }
        TypeClass::Unsigned => true,
        // Machine registers have 32 bits, so a narrower value is extended with its sign.
        _ if ty.bits() < 32 => false,
        TypeClass::Signed | TypeClass::Float if is_access => is_exact(),
        // For a move of floats, ptxas may choose another instruction.
        TypeClass::Signed => true,
        _ => false,
    };
    is_without_effect.then_some(ty)
}

/// The operands that have the instruction's type `ty`, with the names of their fields. A cache policy is not among
/// them.
fn typed_operands<I: InstructionSet>(
    instruction: &Instruction<I>,
    ty: ScalarType,
) -> impl Iterator<Item = (&'static str, &Operand)> {
    instruction.operands().filter_map(move |operand| match operand.value {
        OperandRef::Value(value) if instruction.operand_type(operand.name) == Some(ty) => Some((operand.name, value)),
        _ => None,
    })
}

/// A copy of `instruction` in which each constant of its type `ty` is the integer that has its bits. `None` if it
/// has no constant.
pub(super) fn with_constants_as_bits<I: InstructionSet>(
    instruction: &Instruction<I>,
    ty: ScalarType,
) -> Option<Instruction<I>> {
    instruction.op.fields().elements().find(|operand| matches!(operand, Operand::Immediate(_)))?;
    let mut copy = instruction.clone();
    for (name, _) in typed_operands(instruction, ty) {
        let elements = match copy.operand_mut(name) {
            Some(OperandMut::Value(Operand::Vector(elements))) => &mut elements[..],
            Some(OperandMut::Value(value)) => std::slice::from_mut(value),
            _ => continue,
        };
        for element in elements {
            if let Some(bits) = element.bits_as(ty) {
                *element = Operand::Immediate((bits as i64).into());
            }
        }
    }
    Some(copy)
}
