//! The operands of a call instruction. They are found by the kinds that its facts declare, so pasted calls work too.
//!
//! The reference graph, the checker, inlining and the figures all find a callee here.

use super::scope::{Scope, Symbol};
use crate::ast::{Instruction, Name, Operand};
use crate::table::{InstructionSet, Kind, OperandRef};

#[derive(Clone, Copy)]
pub(crate) struct CallOperands<'a> {
    /// A function, or a register that holds the address of one.
    pub(crate) callee: &'a Operand,
    /// The prototype, `.calltargets` list or table that a call through a pointer must state.
    pub(crate) signature: Option<&'a Operand>,
    pub(crate) arguments: &'a [Operand],
    pub(crate) results: &'a [Operand],
}

impl<'a> CallOperands<'a> {
    /// The function that is called by name. ptxas takes a signature only with a register, and a register only with one.
    fn direct_callee(self) -> Option<&'a Name> {
        if let (Operand::Name(name), None) = (self.callee, self.signature) { Some(name) } else { None }
    }

    /// Like [`Instruction::direct_callee`], but also `None` for an invalid call whose name is a register or variable.
    pub(crate) fn direct_callee_in<I>(self, scope: &Scope<'_, I>) -> Option<&'a Name> {
        self.direct_callee().filter(|name| matches!(scope.resolve(name), None | Some(Symbol::Function(_))))
    }
}

impl<I: InstructionSet> Instruction<I> {
    /// The function that this instruction calls by name. `None` for a call through a pointer, and if it is not a call.
    ///
    /// ```
    /// let direct: ptx_instr::Instruction = "call (r), square, (x);".parse()?;
    /// let indirect: ptx_instr::Instruction = "call (r), pointer, (x), prototype;".parse()?;
    /// assert_eq!(direct.direct_callee().unwrap(), "square");
    /// assert_eq!(indirect.direct_callee(), None);
    /// # Ok::<(), ptx_instr::PtxParseError>(())
    /// ```
    pub fn direct_callee(&self) -> Option<&Name> {
        self.call_operands()?.direct_callee()
    }

    /// The operands of a call. `None` for any other instruction.
    pub(crate) fn call_operands(&self) -> Option<CallOperands<'_>> {
        let fields = Some(self.op.fields()).filter(|fields| fields.may_have_callee())?;
        let slots = self.facts_of(fields).operands;
        let operand = |is_wanted: fn(&Kind) -> bool| {
            let slot = slots.iter().position(|slot| slot.declarations.iter().flat_map(|it| it.kinds).any(is_wanted))?;
            fields.operand(slot)
        };
        let value =
            |is_wanted| if let Some(OperandRef::Value(value)) = operand(is_wanted) { Some(value) } else { None };
        let list = |is_wanted| if let Some(OperandRef::List(list)) = operand(is_wanted) { list } else { &[] };
        Some(CallOperands {
            callee: value(|kind| matches!(kind, Kind::Callee))?,
            signature: value(|kind| matches!(kind, Kind::Signature)),
            arguments: list(|kind| matches!(kind, Kind::Arguments)),
            results: list(|kind| matches!(kind, Kind::Results)),
        })
    }
}
