//! What an instruction does besides giving its results: the `effects(..)` facts of its form, evaluated for it.
//!
//! The flow analyses and dead-code removal rely on these, so an effect that cannot be ruled out counts as present.

use crate::ast::{Instruction, Operand};
use crate::table::{AccessKind, Catalog, Effect, Fields, InstructionSet};
use crate::vocabulary::SpecialRegister;

/// What an instruction does besides giving its results, if its guard lets it run. [`Instruction::effects`] returns
/// this.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct Effects {
    /// How control leaves the instruction.
    pub control: Control,
    /// The instruction must stay even if nothing reads its results.
    ///
    /// That holds for one that writes memory, synchronizes, is asynchronous or changes control, and for a volatile or
    /// ordered load. The carry flag counts as a result.
    pub has_side_effect: bool,
    /// The instruction waits for other threads or for asynchronous work, signals a barrier, or orders accesses to
    /// memory.
    pub synchronizes: bool,
    /// The result depends on which threads execute the instruction together, so it cannot move into or out of a branch.
    pub is_convergent: bool,
    /// The instruction reads the carry flag, as `addc` does.
    pub reads_carry: bool,
    /// The instruction writes the carry flag, as `add.cc` does.
    pub writes_carry: bool,
    /// The instruction's registers or memory are read or written later, at any time up to a wait.
    pub is_asynchronous: bool,
    /// After this instruction, no earlier asynchronous instruction uses registers any more, as after `wgmma.wait_group
    /// 0`.
    pub(crate) awaits_registers: bool,
    /// The same operands and memory may give another result, as with `ld.volatile` or a read of `%clock`.
    pub is_volatile: bool,
    /// The instruction takes stack space until its function returns, as `alloca` does.
    pub allocates: bool,
}

/// How control leaves an instruction. Where a guard is false, it goes on with the next statement instead.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Control {
    /// To the next statement.
    Next,
    /// To the label that the instruction names.
    Branch,
    /// To one label of the `.branchtargets` list that the instruction names.
    IndexedBranch,
    /// Into a function, and if that returns, to the next statement.
    Call,
    /// To the caller. In a kernel, the thread ends.
    Return,
    /// The thread ends.
    Exit,
    /// The kernel is aborted.
    Trap,
    /// The form's facts do not tell, so control may leave in any of these ways.
    Unknown,
}

impl Effects {
    const NONE: Self = Self::all(Control::Next, false);
    const ANYTHING: Self = Self::all(Control::Unknown, true);

    const fn all(control: Control, flag: bool) -> Self {
        Self {
            control,
            has_side_effect: flag,
            synchronizes: flag,
            is_convergent: flag,
            reads_carry: flag,
            writes_carry: flag,
            is_asynchronous: flag,
            awaits_registers: false,
            is_volatile: flag,
            allocates: flag,
        }
    }

    /// Adds an effect that the instruction has, or without `is_certain` may have.
    fn add(&mut self, effect: Effect, is_certain: bool) {
        match effect {
            Effect::Branch => self.leave_by(Control::Branch, is_certain),
            Effect::IndexedBranch => self.leave_by(Control::IndexedBranch, is_certain),
            Effect::Call => self.leave_by(Control::Call, is_certain),
            Effect::Return => self.leave_by(Control::Return, is_certain),
            Effect::Exit => self.leave_by(Control::Exit, is_certain),
            Effect::Trap => self.leave_by(Control::Trap, is_certain),
            Effect::SideEffect => self.has_side_effect = true,
            Effect::Synchronizes => self.synchronizes = true,
            Effect::Convergent => self.is_convergent = true,
            Effect::ReadsCarry => self.reads_carry = true,
            Effect::WritesCarry => self.writes_carry = true,
            Effect::Asynchronous => self.is_asynchronous = true,
            Effect::AwaitsRegisters => self.awaits_registers |= is_certain,
            Effect::Volatile => self.is_volatile = true,
            Effect::Allocates => self.allocates = true,
        }
    }

    fn leave_by(&mut self, control: Control, is_certain: bool) {
        let is_only_way = self.control == Control::Next || self.control == control;
        self.control = if is_certain && is_only_way { control } else { Control::Unknown };
    }
}

impl<I: InstructionSet> Instruction<I> {
    /// What the instruction does besides giving its results.
    ///
    /// An instruction whose block states no effects is taken to do anything: its control is [`Control::Unknown`], and
    /// every flag is set.
    pub fn effects(&self) -> Effects {
        let mut effects = self.stated_effects();
        effects.is_volatile |= reads_volatile_register::<I>(self.op.fields());
        effects
    }

    /// The [`effects`](Self::effects), but a read of a special register such as `%clock` does not count as volatile.
    pub(crate) fn stated_effects(&self) -> Effects {
        let fields = self.op.fields();
        let facts = self.facts_of(fields);
        let Some(all_stated) = facts.effects else { return Effects::ANYTHING };

        let mut effects = Effects::NONE;
        for stated in all_stated {
            match fields.applies(facts, stated.when) {
                Some(true) => effects.add(stated.effect, true),
                Some(false) => {}
                None => effects.add(stated.effect, false),
            }
        }
        effects.has_side_effect |= effects.control != Control::Next || effects.synchronizes || effects.is_asynchronous;
        if !facts.is_builtin {
            effects.has_side_effect |= self.memory_accesses().any(|access| access.kind == AccessKind::Unknown);
        }
        effects
    }
}

fn reads_volatile_register<I: InstructionSet>(fields: Fields<'_>) -> bool {
    fields.elements().any(|operand| match operand {
        Operand::Special(register) => register.is_volatile(),
        // In `name+4` and `!name`, the tree holds a special register as a plain name.
        Operand::Offset(_) | Operand::Not(_) => operand.name().is_some_and(|name| match SpecialRegister::named(name) {
            Some(register) => register.is_volatile(),
            None => Catalog::declared_registers::<I>(fields.spec().unwrap_or_default())
                .iter()
                .any(|it| it.name == name.as_str()),
        }),
        _ => false,
    })
}
