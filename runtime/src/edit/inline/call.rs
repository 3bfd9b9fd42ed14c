//! The parts of a call, found by the kinds of its operands.

use crate::analysis::scope::{Scope, Symbol};
use crate::ast::{Instruction, Name, Operand, Statement};
use crate::table::{InstructionSet, Kind, OperandRef};
use crate::view::Control;

pub(super) struct Call<'m, I> {
    pub(super) instruction: &'m Instruction<I>,
    /// A function, or a register with the address of one.
    pub(super) target: &'m Operand,
    pub(super) arguments: &'m [Operand],
    pub(super) results: &'m [Operand],
    has_signature: bool,
}

impl<'m, I: InstructionSet> Call<'m, I> {
    pub(super) fn of(statement: &'m Statement<I>) -> Option<Self> {
        let Statement::Instruction(instruction) = statement else { return None };
        let part = |is_it: fn(&Kind) -> bool| {
            let mut slots = instruction.facts().operands.iter();
            let slot =
                slots.position(|slot| slot.declarations.iter().any(|declared| declared.kinds.iter().any(is_it)))?;
            instruction.op.fields().operand(slot)
        };
        let list = |is_it| if let Some(OperandRef::List(list)) = part(is_it) { list } else { &[] };
        let OperandRef::Value(target) = part(|kind| matches!(kind, Kind::Callee))? else { return None };
        if instruction.effects().control != Control::Call {
            return None;
        }
        Some(Self {
            instruction,
            target,
            arguments: list(|kind| matches!(kind, Kind::Arguments)),
            results: list(|kind| matches!(kind, Kind::Results)),
            has_signature: part(|kind| matches!(kind, Kind::Signature)).is_some(),
        })
    }

    /// The function that it calls by name.
    pub(super) fn callee(&self, scope: &Scope<'m, I>) -> Option<&'m Name> {
        let Operand::Name(name) = self.target else { return None };
        let is_function = matches!(scope.resolve(name), None | Some(Symbol::Function(_)));
        if is_function && !self.has_signature { Some(name) } else { None }
    }
}
