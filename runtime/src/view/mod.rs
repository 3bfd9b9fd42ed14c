//! Any instruction alike: its opcode, modifiers, operands and memory accesses, without a match on its form.

mod spans;

pub use spans::InstructionSpans;

use crate::ast::{Instruction, Name};
use crate::print::PtxUnparser;
#[doc(inline)]
pub use crate::table::{AccessKind, Field, Form, OperandMut, OperandRef, Role};
use crate::table::{Environment, Fields, InstructionSet, Kind, Space, split_words};
use crate::vocabulary::{Rounding, ScalarType, StateSpace};

/// An operand with its name and role.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct NamedOperand<'a> {
    /// The field's name: `d`, `a`, `cache_policy`.
    pub name: &'static str,
    /// Whether it is read or written.
    pub role: Role,
    /// What it is.
    pub value: OperandRef<'a>,
}

/// Which memory an access goes to.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Memory {
    /// A state space, with its qualifier as written.
    Space(StateSpace),
    /// Whatever the generic address points into.
    Generic,
    /// Tensor memory.
    Tensor,
}

/// One access to memory. A copy has two, and a third if it signals an `mbarrier`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct MemoryAccess<'a> {
    /// Whether it reads or writes.
    pub kind: AccessKind,
    /// Where it goes.
    pub memory: Memory,
    /// The bytes that one thread asks for, if the instruction's text says so.
    pub bytes: Option<u64>,
    /// The address, or for a tensor copy the tensor map.
    pub address: NamedOperand<'a>,
}

impl<I: InstructionSet> Instruction<I> {
    /// The description of its form.
    pub fn form(&self) -> Form {
        Form(self.op.fields().syntax())
    }

    /// The instruction's dotted name: `ld`, `shfl.sync`, `cp.async.bulk`.
    pub fn opcode(&self) -> &'static str {
        self.op.fields().opcode()
    }

    /// The words after the [`opcode`](Self::opcode), with their dots, in the order of the Syntax line.
    pub fn modifiers(&self) -> impl Iterator<Item = &'static str> + use<I> {
        self.op.fields().modifiers()
    }

    /// The data types among the modifiers, in order: for `cvt`, the destination's and then the source's.
    pub fn types(&self) -> impl Iterator<Item = ScalarType> + use<I> {
        self.modifiers().filter_map(ScalarType::from_word)
    }

    /// The state spaces among the modifiers, in order: for a copy, the destination's and then the source's.
    pub fn spaces(&self) -> impl Iterator<Item = StateSpace> + use<I> {
        self.modifiers().filter_map(StateSpace::of_modifier)
    }

    /// The rounding modifier.
    pub fn rounding(&self) -> Option<Rounding> {
        self.modifiers().find_map(Rounding::from_word)
    }

    /// The operands that are there, in order. Members of tuples and both sides of `d|p` count each.
    pub fn operands(&self) -> impl Iterator<Item = NamedOperand<'_>> {
        self.op.fields().named_operands().map(|(_, operand)| operand)
    }

    /// The operand in the field of this name.
    pub fn operand(&self, name: &str) -> Option<OperandRef<'_>> {
        self.op.fields().operand(self.op.fields().slot(name)?)
    }

    /// The operand in the field of this name, to change it.
    pub fn operand_mut(&mut self, name: &str) -> Option<OperandMut<'_>> {
        let slot = self.op.fields().slot(name)?;
        self.op.fields_mut().operand_mut(slot)
    }

    /// What the field of this name holds, as PTX spells it. `None` if it is absent, or if there is no such field.
    pub fn field_text(&self, name: &str) -> Option<String> {
        let fields = self.op.fields();
        match fields.syntax().modifiers.iter().zip(fields.values()).find(|(it, _)| it.field == name && !name.is_empty())
        {
            Some((modifier, value)) => (value != 0).then(|| modifier.text(value)),
            None => self.operand(name).map(|operand| operand.to_ptx()),
        }
    }

    /// Every register, variable, label and function that it names, with its role.
    ///
    /// That includes the guard, and the names inside addresses, vectors and lists.
    pub fn names(&self) -> impl Iterator<Item = (&Name, Role)> {
        let mut names: Vec<_> = self.guard.iter().map(|guard| (&guard.predicate, Role::Read)).collect();
        for operand in self.operands() {
            operand.value.each_name(&mut |name| names.push((name, operand.role)));
        }
        names.into_iter()
    }

    /// The memory that it loads, stores or updates. A pasted block without facts has none.
    pub fn memory_accesses(&self) -> impl Iterator<Item = MemoryAccess<'_>> {
        self.op.fields().memory_accesses()
    }
}

impl dyn Fields {
    fn modifiers(&self) -> impl Iterator<Item = &'static str> + use<> {
        let words =
            self.syntax().mnemonic().iter().zip(self.values()).flat_map(|(it, value)| split_words(it.word(value)));
        let mut name = split_words(self.opcode()).peekable();
        words.filter(move |word| name.next_if_eq(word).is_none())
    }

    fn slot(&self, name: &str) -> Option<usize> {
        self.syntax().operands.iter().position(|slot| slot.field == name)
    }

    fn with_environment<T>(&self, use_it: impl FnOnce(Environment<'_>) -> T) -> T {
        use_it(Environment { operands: Some(&self), ..Environment::new(self.syntax(), &self.values()) })
    }

    fn named_operands(&self) -> impl Iterator<Item = (&'static [Kind], NamedOperand<'_>)> {
        self.syntax().operands.iter().enumerate().filter_map(|(index, slot)| {
            let value = self.operand(index)?;
            let declared = self.with_environment(|environment| environment.declarations(slot).next());
            let (kinds, role) = declared.map_or((&[][..], slot.role), |declared| (declared.kinds, declared.role));
            Some((kinds, NamedOperand { name: slot.field, role, value }))
        })
    }

    fn memory_accesses(&self) -> impl Iterator<Item = MemoryAccess<'_>> {
        self.named_operands().filter_map(|(kinds, address)| {
            let access =
                kinds.iter().find_map(|kind| if let Kind::Memory(access) = kind { Some(access) } else { None })?;
            let (space, bytes) = self.with_environment(|it| (it.space_of(access.space), it.bytes_of(access)));
            let elsewhere = if access.space == Space::TensorMemory { Memory::Tensor } else { Memory::Generic };
            Some(MemoryAccess { kind: access.kind?, memory: space.map_or(elsewhere, Memory::Space), bytes, address })
        })
    }
}

impl MemoryAccess<'_> {
    /// The state space without its qualifier: `.shared` for `.shared::cta`. `None` for generic and tensor memory.
    pub fn space(&self) -> Option<StateSpace> {
        if let Memory::Space(space) = self.memory { Some(space.unqualified()) } else { None }
    }
}
