//! What `effects(..)` says about one form.

use super::{Access, Term};

/// One thing that an instruction does besides giving its results.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Effect {
    /// It goes on at a label.
    Branch,
    /// It goes on at one label of a list.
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
    /// It waits, signals a barrier, or orders memory.
    Synchronizes,
    /// It matters which threads execute it together.
    Convergent,
    /// It reads the carry flag.
    ReadsCarry,
    /// It writes the carry flag.
    WritesCarry,
    /// Its work goes on after it.
    Asynchronous,
    /// After it, no earlier asynchronous instruction uses registers any more.
    AwaitsRegisters,
    /// The same operands and memory may give another result.
    Volatile,
    /// It takes stack space until its function returns.
    Allocates,
}

/// `writes_carry if .cc`
#[derive(Clone, Debug, PartialEq)]
pub struct StatedEffect {
    /// Its condition.
    pub when: Option<Term>,
    /// What then happens.
    pub effect: Effect,
}

/// `load(.shared, _) through a-desc`
#[derive(Clone, Debug, PartialEq)]
pub struct IndirectAccess {
    /// Its condition.
    pub when: Option<Term>,
    /// The descriptor or handle.
    pub operand: u8,
    /// The memory that it leads to.
    pub access: Access,
}
