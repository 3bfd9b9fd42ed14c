//! [`Call`]: a call instruction together with its callee, arguments and results.

use crate::analysis::scope::Scope;
use crate::ast::{Instruction, Name, Operand, Statement};
use crate::table::InstructionSet;
use crate::view::Control;

pub(super) struct Call<'m, I> {
    pub(super) instruction: &'m Instruction<I>,
    /// A function, or a register with the address of one.
    pub(super) target: &'m Operand,
    pub(super) arguments: &'m [Operand],
    pub(super) results: &'m [Operand],
}

impl<'m, I: InstructionSet> Call<'m, I> {
    pub(super) fn of(statement: &'m Statement<I>) -> Option<Self> {
        let Statement::Instruction(instruction) = statement else { return None };
        let operands = instruction.call_operands().filter(|_| instruction.effects().control == Control::Call)?;
        Some(Self { instruction, target: operands.callee, arguments: operands.arguments, results: operands.results })
    }

    /// The name of the called function. `None` for an indirect call.
    pub(super) fn callee(&self, scope: &Scope<'m, I>) -> Option<&'m Name> {
        self.instruction.call_operands()?.direct_callee_in(scope)
    }
}
