//! The facts of one form. `docs/facts.md` says how each is written.
//!
//! Whatever is the same for all statements of the form has been folded into constants, and a fact that can never apply
//! is left out. A fact applies where its condition `when` holds, and always if that is `None`.

use super::{Term, TypeOf};
use crate::vocabulary::{Architecture, ScalarType, StateSpace, Version};

/// The lowest header that a statement needs: `requires(7.8, sm_90 if .cluster)`.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Requirement {
    /// The condition after `if`.
    pub when: Option<&'static Term>,
    /// The lowest version.
    pub version: Option<Version>,
    /// The module's target must meet one of these, if there are any.
    pub targets: &'static [Architecture],
}

/// A restriction that the Syntax line does not show: `rule(when => then, "message")`.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Rule {
    /// The condition before `=>`.
    pub when: Option<&'static Term>,
    /// What must hold.
    pub then: &'static Term,
    /// The diagnostic for a statement that breaks the rule. Without one, the checker names the clashing words.
    pub message: Option<&'static str>,
}

/// How a statement bears on the number of registers that a thread has: `registers(needs len(d) + 26)`.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct RegisterCount {
    /// The condition after `if`.
    pub when: Option<&'static Term>,
    /// What the count means.
    pub usage: RegisterUse,
    /// The number of 32-bit registers.
    pub count: &'static Term,
}

/// The first word in `registers(..)`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum RegisterUse {
    /// The kernel must start with at least that many registers.
    Needs,
    /// The instruction raises the number of registers to the count.
    Raises,
    /// The instruction lowers the number to the count, so the kernel must have had as many.
    Lowers,
}

/// One entry of `effects(..)`: `writes_carry if .cc`.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct StatedEffect {
    /// The condition after `if`.
    pub when: Option<&'static Term>,
    /// What the instruction then does.
    pub effect: Effect,
}

/// One thing that an instruction does besides giving its results.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Effect {
    /// It branches to a label.
    Branch,
    /// It branches to one label of a list.
    IndexedBranch,
    /// It calls a function.
    Call,
    /// It returns from the function.
    Return,
    /// It ends the thread.
    Exit,
    /// It aborts the kernel.
    Trap,
    /// It must stay even if nothing reads its results.
    SideEffect,
    /// It waits, signals a barrier, or orders accesses to memory.
    Synchronizes,
    /// It depends on which threads execute it together.
    Convergent,
    /// It reads the carry flag.
    ReadsCarry,
    /// It writes the carry flag.
    WritesCarry,
    /// It reads or writes its registers or memory later, up to a wait.
    Asynchronous,
    /// It waits until no earlier asynchronous instruction uses registers.
    AwaitsRegisters,
    /// It may give another result from the same operands and memory.
    Volatile,
    /// It takes stack space until its function returns.
    Allocates,
}

/// An access to the memory that a descriptor or a handle leads to: `load(.shared, _) through a-desc`.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct IndirectAccess {
    /// The condition after `if`.
    pub when: Option<&'static Term>,
    /// The index of the descriptor or handle among the operands.
    pub operand: u8,
    /// The access.
    pub access: Access,
}

/// One entry of `operands(..)`: `d: out .type | _ if .vec`.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Declaration {
    /// The condition after `if`.
    pub when: Option<&'static Term>,
    /// Whether the operand is read or written.
    pub role: Role,
    /// The operand must be of one of these kinds.
    pub kinds: &'static [Kind],
}

/// What an instruction does with an operand.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Role {
    /// It is read. So are the registers of an address, whatever happens to the memory there.
    Read,
    /// It is written.
    Written,
    /// It is read and written, as an accumulator is.
    Both,
}

impl Role {
    /// Whether the operand's value before the instruction matters.
    pub const fn is_read(self) -> bool {
        !matches!(self, Self::Written)
    }

    /// Whether the instruction changes the operand.
    pub const fn is_written(self) -> bool {
        !matches!(self, Self::Read)
    }
}

/// What an operand can be. The table of kinds in `docs/facts.md` has the details.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Kind {
    /// A register or a constant of one type: `.u32`, `reg .type+`, `imm .f32`.
    Typed {
        /// The type.
        ty: TypeOf,
        /// Whether a wider register is accepted too.
        wider: bool,
        /// Whether a register is accepted.
        register: bool,
        /// Whether a constant is accepted.
        constant: bool,
    },
    /// `imm(..)`: an integer constant in one of these ranges, or any if there are none.
    Integer(&'static [Run]),
    /// `[kind; count]`: a vector. Its count is `None` if any length will do.
    Vector(&'static [Kind], Option<&'static Term>),
    /// The sink, `_`.
    Sink,
    /// A special register.
    Special,
    /// The address of a variable, a parameter or a function.
    Symbol,
    /// A label.
    Label,
    /// A `.branchtargets` list.
    Targets,
    /// A variable of the type `.texref`, `.samplerref` or `.surfref`.
    Opaque(ScalarType),
    /// The function or the pointer that is called.
    Callee,
    /// The prototype or the list of targets of an indirect call.
    Signature,
    /// The arguments of a call.
    Arguments,
    /// The results of a call.
    Results,
    /// Whatever can be written.
    Any,
    /// An address: `load`, `store`, `atomic`, `update` or `address`.
    Memory(Access),
}

/// A range of integers with a step: `24..=256 by 8`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Run {
    /// The lowest value.
    pub first: i64,
    /// The upper bound, inclusive.
    pub last: i64,
    /// The distance between values, which is positive.
    pub step: i64,
}

impl Run {
    /// Whether `value` is one of the range's values.
    #[inline]
    pub fn contains(&self, value: i64) -> bool {
        (self.first..=self.last).contains(&value) && value.abs_diff(self.first).is_multiple_of(self.step.unsigned_abs())
    }
}

/// What an instruction does with the memory at an address: `wide load(_ in .shared, 8)`.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Access {
    /// Whether it reads or writes. `None` if the address is only named, as by a prefetch.
    pub kind: Option<AccessKind>,
    /// The memory that the address points into.
    pub space: Space,
    /// Where a generic address must point.
    pub within: Option<StateSpace>,
    /// The number of bytes. `None` stands for the first type's size times the vector length.
    pub bytes: Option<&'static Term>,
    /// Which registers can hold the address.
    pub width: AddressWidth,
}

/// What an instruction does to memory.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum AccessKind {
    /// It reads.
    Load,
    /// It writes.
    Store,
    /// It reads and writes in one atomic step.
    Atomic,
    /// It reads and writes, as on an accumulator in tensor memory.
    Update,
    /// No fact describes this address. The instruction may do any of the above, or nothing.
    Unknown,
}

/// The memory that an address points into.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Space {
    /// The first state space among the statement's modifiers, or else the generic one.
    First,
    /// Always this state space.
    Fixed(StateSpace),
    /// The state space that the modifier at this index names.
    Modifier(u8),
    /// The generic address space.
    Generic,
    /// Tensor memory, `tmem`.
    TensorMemory,
    /// The texels of a texture.
    Texture,
    /// The samples of a surface.
    Surface,
    /// The memory behind a fabric endpoint.
    Fabric,
}

/// Whether a 32-bit register can hold an address in a module of 64-bit addresses.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum AddressWidth {
    /// It can, since ptxas widens the register.
    Any,
    /// `wide`: it cannot hold a global or a generic address.
    WideIfGlobal,
    /// `always wide`: it cannot, in any state space.
    AlwaysWide,
}
