//! Caches what the facts say about the operands and effects of each mnemonic, so that the scan evaluates them once for
//! all instructions with the same form and modifiers.

use std::ptr;

use foldhash::HashMap;

use super::registers::Action;
use crate::ast::Instruction;
use crate::table::{Environment, InstructionSet, Kind, OperandRef, Slot, Syntax, Values};
use crate::view::Effects;

/// The summary of each form and choice of modifiers that has occurred.
#[derive(Default)]
pub(super) struct Summaries {
    /// Nearly all choices of modifiers pack into one number, which is a faster key.
    packed: HashMap<(*const Syntax, u128), Summary>,
    others: HashMap<(*const Syntax, Values), Summary>,
}

pub(super) struct Summary {
    /// One entry for each operand slot of the form.
    operands: Vec<OperandSummary>,
    /// The [stated effects](Instruction::stated_effects), or `None` if they depend on the operands.
    effects: Option<Effects>,
}

#[derive(Clone, Copy)]
pub(super) struct OperandSummary {
    pub(super) is_read: bool,
    /// How the operand is written if the instruction has no guard. `None` if the operand is only read.
    pub(super) write: Option<Action>,
    /// Whether the operand says where a branch or call may go.
    pub(super) is_target: bool,
}

impl Summaries {
    pub(super) fn of<I: InstructionSet>(&mut self, instruction: &Instruction<I>) -> &Summary {
        let fields = instruction.op.fields();
        let form = ptr::from_ref(fields.syntax());
        let new = || Summary::new(instruction, &Environment::new(instruction.facts(), &fields.values()));
        match fields.packed_values() {
            Some(packed) => self.packed.entry((form, packed)).or_insert_with(new),
            None => self.others.entry((form, fields.values())).or_insert_with(new),
        }
    }
}

impl Summary {
    fn new<I: InstructionSet>(instruction: &Instruction<I>, modifiers: &Environment<'_>) -> Self {
        let mut stated = modifiers.syntax.effects.into_iter().flatten();
        let is_settled = stated.all(|effect| modifiers.applies(effect.when).is_some());
        let operand = |slot| match modifiers.syntax.effects {
            Some(_) => OperandSummary::new(slot, modifiers),
            None => OperandSummary::ANYTHING,
        };
        Self {
            operands: modifiers.syntax.operands.iter().map(operand).collect(),
            effects: if is_settled { Some(instruction.stated_effects()) } else { None },
        }
    }

    /// The operands that the instruction has, each with its summary.
    pub(super) fn operands_of<'f, I: InstructionSet>(
        &self,
        instruction: &'f Instruction<I>,
    ) -> impl Iterator<Item = (OperandSummary, OperandRef<'f>)> {
        let fields = instruction.op.fields();
        self.operands.iter().enumerate().filter_map(move |(slot, summary)| Some((*summary, fields.operand(slot)?)))
    }

    pub(super) fn effects<I: InstructionSet>(&self, instruction: &Instruction<I>) -> Effects {
        self.effects.unwrap_or_else(|| instruction.stated_effects())
    }
}

impl OperandSummary {
    const ANYTHING: Self = Self { is_read: true, write: Some(Action::Merge), is_target: true };

    /// If other operands decide which of several declarations applies, the operand gets the roles of all of them.
    fn new(slot: &'static Slot, modifiers: &Environment<'_>) -> Self {
        let declarations: Vec<_> = modifiers.declarations(slot).collect();
        let is_covered = |when| modifiers.syntax.is_builtin || modifiers.applies(when) == Some(true);
        if !declarations.last().is_some_and(|last| is_covered(last.when)) {
            return Self::ANYTHING;
        }
        let write = match declarations.iter().filter(|declared| declared.role.is_written()).count() {
            0 => None,
            count if count == declarations.len() => Some(Action::Overwrite),
            _ => Some(Action::Merge),
        };
        let mut kinds = declarations.iter().flat_map(|declared| declared.kinds);
        Self {
            is_read: declarations.iter().any(|declared| declared.role.is_read()),
            write,
            is_target: kinds.any(|kind| matches!(kind, Kind::Label | Kind::Targets | Kind::Callee | Kind::Signature)),
        }
    }
}
