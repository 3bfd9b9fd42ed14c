//! Any instruction alike: its opcode, modifiers, operands and memory accesses, without a match on its form.

mod change;
mod operand_types;
mod pattern;
mod spans;

pub use change::{Change, NewOperand};
pub use pattern::Pattern;
pub use spans::InstructionSpans;

use crate::ast::{Instruction, Name};
use crate::print::PtxUnparser;
#[doc(inline)]
pub use crate::table::{AccessKind, Field, Form, OperandMut, OperandRef, Role};
use crate::table::{
    Declared, Environment, Fields, InstructionSet, Kind, Place, Shapes, Slot, Space, Syntax, split_words,
};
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
    /// Its block has no fact about this address, and its modifiers do not tell.
    Unknown,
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
        let vocabulary = self.op.fields().syntax().vocabulary;
        self.modifiers().filter_map(|word| vocabulary.scalar_type(word))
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
        self.op.fields().named_operands(self.facts()).map(|(_, operand)| operand)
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

    /// The memory that it loads, stores or updates.
    ///
    /// An address about which its block has no fact gives an access of the kind [`AccessKind::Unknown`].
    pub fn memory_accesses(&self) -> impl Iterator<Item = MemoryAccess<'_>> {
        self.op.fields().memory_accesses(self.facts())
    }

    /// Whether facts state the role of each operand, and the memory that it touches.
    ///
    /// So it is for every built-in form. Otherwise roles are inferred from the Syntax line, and the instruction may
    /// touch memory that [`memory_accesses`](Self::memory_accesses) does not list.
    pub fn has_operand_facts(&self) -> bool {
        let facts = self.facts();
        let mut declarations = self.op.fields().named_operands(facts).map(|((_, declared), _)| declared).peekable();
        facts.is_builtin || (declarations.peek().is_some() && declarations.all(|declared| declared.is_some()))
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

    fn with_environment<T>(&self, facts: &'static Syntax, use_it: impl FnOnce(Environment<'_>) -> T) -> T {
        use_it(Environment { operands: Some(&self), ..Environment::new(facts, &self.values()) })
    }

    fn named_operands(&self, facts: &'static Syntax) -> impl Iterator<Item = (Described, NamedOperand<'_>)> {
        facts.operands.iter().enumerate().filter_map(move |(index, slot)| {
            let value = self.operand(index)?;
            let declared = self.with_environment(facts, |environment| environment.declarations(slot).next());
            let role = declared.map_or(slot.role, |declared| declared.role);
            Some(((slot, declared), NamedOperand { name: slot.field, role, value }))
        })
    }

    fn memory_accesses(&self, facts: &'static Syntax) -> impl Iterator<Item = MemoryAccess<'_>> {
        self.named_operands(facts).filter_map(move |((slot, declared), address)| match declared {
            Some(declared) => {
                self.with_environment(facts, |environment| stated_access(&environment, declared, address))
            }
            None if is_address(slot) && !facts.is_builtin => {
                Some(MemoryAccess { kind: AccessKind::Unknown, memory: self.only_space(), bytes: None, address })
            }
            None => None,
        })
    }

    /// Where there is one address and one state space, they go together.
    fn only_space(&self) -> Memory {
        let spaces: Vec<_> = self.modifiers().filter_map(StateSpace::of_modifier).collect();
        match (&spaces[..], self.syntax().operands.iter().filter(|slot| is_address(slot)).count()) {
            ([space], 1) => Memory::Space(*space),
            _ => Memory::Unknown,
        }
    }
}

/// An operand of a form, and the declaration that applies to it.
type Described = (&'static Slot, Option<&'static Declared>);

fn is_address(slot: &Slot) -> bool {
    slot.shapes == Shapes::ADDRESS || slot.place == Place::TupleFirst
}

fn stated_access<'a>(
    environment: &Environment<'_>,
    declared: &Declared,
    address: NamedOperand<'a>,
) -> Option<MemoryAccess<'a>> {
    let access =
        declared.kinds.iter().find_map(|kind| if let Kind::Memory(access) = kind { Some(access) } else { None })?;
    let memory = match environment.space_of(access.space) {
        Some(space) => Memory::Space(space),
        None if access.space == Space::TensorMemory => Memory::Tensor,
        None => Memory::Generic,
    };
    Some(MemoryAccess { kind: access.kind?, memory, bytes: environment.bytes_of(access), address })
}

impl MemoryAccess<'_> {
    /// The state space without its qualifier: `.shared` for `.shared::cta`. `None` for any other memory.
    pub fn space(&self) -> Option<StateSpace> {
        if let Memory::Space(space) = self.memory { Some(space.unqualified()) } else { None }
    }
}
