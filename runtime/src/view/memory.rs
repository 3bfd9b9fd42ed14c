//! The memory that an instruction reads and writes, from the `operands(..)` and `effects(..)` facts of its form.

use super::NamedOperand;
use crate::ast::{Instruction, Operand};
use crate::table::{
    Access, AccessKind, BinaryOp, Fields, IndirectAccess, InstructionSet, Kind, OperandRef, Place, Shapes, Slot, Space,
    Syntax, Term,
};
use crate::vocabulary::StateSpace;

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
    /// No fact describes this address, and the instruction's modifiers do not tell its space.
    Unknown,
    /// The texels of a texture.
    Texture,
    /// The samples of a surface.
    Surface,
    /// The memory behind a fabric endpoint, which may be another device's.
    Fabric,
}

/// One access to memory. A copy has two, and one more each for a tensor map and for an `mbarrier` that it signals.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct MemoryAccess<'a> {
    /// Whether the access reads or writes.
    pub kind: AccessKind,
    /// The memory that is accessed.
    pub memory: Memory,
    /// The bytes that one thread asks for, if the instruction's text says so.
    ///
    /// Skipped bytes, such as those of a `_` in the vector of `ld` or `st`, do not count.
    pub bytes: Option<u64>,
    /// The operand that holds the number of bytes, as a register or a constant.
    ///
    /// This is `None` where the modifiers or a tensor map give the size. The `src_size` of `cp.async` can also be a
    /// `.pred` register: the copy then loads nothing if the predicate is true, and otherwise as much as it stores.
    pub size_operand: Option<NamedOperand<'a>>,
    /// Whether other operands, such as a byte mask, may exclude some of the bytes that `size_operand` counts.
    pub may_skip_bytes: bool,
    /// The address, or the operand that leads to it.
    pub address: NamedOperand<'a>,
    /// Whether `address` is a tensor map, a descriptor or a handle, and not the address of these bytes.
    pub is_indirect: bool,
    /// Whether these bytes are a tensor map, which only describes the data that the instruction works on.
    pub is_descriptor: bool,
}

impl Memory {
    /// The state space's name without its dot and qualifier, or `generic`, `tensor`, `texture`, `surface`, `fabric` or
    /// `unknown`.
    pub fn name(self) -> &'static str {
        match self {
            Self::Space(space) => space.unqualified().as_str().trim_start_matches('.'),
            Self::Generic => "generic",
            Self::Tensor => "tensor",
            Self::Texture => "texture",
            Self::Surface => "surface",
            Self::Fabric => "fabric",
            Self::Unknown => "unknown",
        }
    }
}

impl<'a> MemoryAccess<'a> {
    fn of_unknown_size(kind: AccessKind, memory: Memory, address: NamedOperand<'a>) -> Self {
        Self {
            kind,
            memory,
            bytes: None,
            size_operand: None,
            may_skip_bytes: false,
            address,
            is_indirect: false,
            is_descriptor: false,
        }
    }

    /// The state space without its qualifier: `.shared` for `.shared::cta`. `None` for any other memory.
    pub fn space(&self) -> Option<StateSpace> {
        if let Memory::Space(space) = self.memory { Some(space.unqualified()) } else { None }
    }
}

impl<I: InstructionSet> Instruction<I> {
    /// The memory that the instruction loads, stores or updates: first at its addresses, then through descriptors and
    /// handles.
    ///
    /// An address that no fact describes gives an access of the kind [`AccessKind::Unknown`]. The accesses of a called
    /// function are not listed.
    ///
    /// ```
    /// use ptx_instr::view::AccessKind;
    /// use ptx_instr::{Instruction, StateSpace};
    ///
    /// let copy: Instruction = "cp.async.ca.shared.global [to], [from], 16;".parse()?;
    /// let store = copy.memory_accesses().find(|access| access.kind == AccessKind::Store).unwrap();
    /// assert_eq!((store.space(), store.bytes), (Some(StateSpace::Shared), Some(16)));
    /// assert_eq!(store.address.value.to_string(), "[to]");
    /// # Ok::<(), ptx_instr::PtxParseError>(())
    /// ```
    pub fn memory_accesses(&self) -> impl Iterator<Item = MemoryAccess<'_>> {
        let fields = self.op.fields();
        let facts = self.facts_of(fields);
        let operands = Operands { fields, facts, is_guarded: self.guard.is_some() };
        let direct = (0..facts.operands.len()).filter_map(move |index| operands.access_at(index));
        direct.chain(facts.indirect_accesses.iter().filter_map(move |stated| operands.access_through(stated)))
    }

    /// The first access to data. Reading a tensor map does not count, and an `mbarrier` is signalled after the data.
    #[doc(hidden)]
    pub fn data_access(&self) -> Option<MemoryAccess<'_>> {
        self.memory_accesses().find(|access| !access.is_descriptor)
    }
}

/// An instruction without the type of its instruction set, so that the code below is not generic.
#[derive(Clone, Copy)]
struct Operands<'a> {
    fields: Fields<'a>,
    facts: &'static Syntax,
    is_guarded: bool,
}

impl<'a> Operands<'a> {
    fn get(self, index: usize) -> Option<NamedOperand<'a>> {
        self.fields.named_operand(self.facts, index, self.is_guarded)
    }

    fn access_at(self, index: usize) -> Option<MemoryAccess<'a>> {
        let Some(declared) = self.fields.declaration(self.facts, index) else { return self.unknown_access(index) };
        for kind in declared.kinds {
            if let Kind::Memory(access) = kind {
                let is_descriptor = self.leads_to_memory(index);
                return Some(MemoryAccess { is_descriptor, ..self.stated_access(access, index)? });
            }
        }
        None
    }

    fn access_through(self, stated: &IndirectAccess) -> Option<MemoryAccess<'a>> {
        if self.fields.applies(self.facts, stated.when) == Some(false) {
            return None;
        }
        let access = self.stated_access(&stated.access, stated.operand.into())?;
        Some(MemoryAccess { is_indirect: true, ..access })
    }

    fn stated_access(self, access: &Access, index: usize) -> Option<MemoryAccess<'a>> {
        let kind = access.kind?;
        let address = self.get(index)?;
        self.fields.with_environment(self.facts, |environment| {
            let memory = match access.space {
                Space::TensorMemory => Memory::Tensor,
                Space::Texture => Memory::Texture,
                Space::Surface => Memory::Surface,
                Space::Fabric => Memory::Fabric,
                space => environment.space_of(space).map_or(Memory::Generic, Memory::Space),
            };
            let size_operand = access.bytes.and_then(|bytes| self.size_operand(bytes));
            Some(MemoryAccess {
                bytes: environment.bytes_of(access),
                size_operand,
                may_skip_bytes: size_operand.is_some() && !matches!(access.bytes, Some(Term::Value(_))),
                ..MemoryAccess::of_unknown_size(kind, memory, address)
            })
        })
    }

    /// The operand `size` in the byte count `value(size)` or `value(size) - skipped`.
    fn size_operand(self, bytes: &Term) -> Option<NamedOperand<'a>> {
        match *bytes {
            // A negated predicate is not a number.
            Term::Value(index) => {
                self.get(index.into()).filter(|size| !matches!(size.value, OperandRef::Value(Operand::Not(_))))
            }
            Term::Binary(BinaryOp::Subtract, whole, _) => self.size_operand(whole),
            _ => None,
        }
    }

    /// Whether the operand is a descriptor or a handle, through which the instruction reaches other memory.
    fn leads_to_memory(self, index: usize) -> bool {
        self.facts.indirect_accesses.iter().any(|stated| usize::from(stated.operand) == index)
    }

    /// The access at an address that no fact describes.
    fn unknown_access(self, index: usize) -> Option<MemoryAccess<'a>> {
        if self.facts.is_builtin || self.leads_to_memory(index) || !is_address(&self.facts.operands[index]) {
            return None;
        }
        let address = self.get(index)?;
        Some(MemoryAccess::of_unknown_size(AccessKind::Unknown, self.only_space(), address))
    }

    /// Guesses the memory of an access: if the instruction has one address and one state space, the two go together.
    fn only_space(self) -> Memory {
        let addresses = self.facts.operands.iter().filter(|slot| is_address(slot)).count();
        let mut spaces = self.fields.modifiers().filter_map(StateSpace::of_modifier);
        match (spaces.next(), spaces.next()) {
            (Some(space), None) if addresses == 1 => Memory::Space(space),
            _ => Memory::Unknown,
        }
    }
}

fn is_address(slot: &Slot) -> bool {
    slot.shapes == Shapes::ADDRESS || slot.place == Place::TupleFirst
}
