//! What `registers(..)` says about one form.

use super::Term;

/// How an instruction bears on the number of registers that a thread has.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum RegisterUse {
    /// Its kernel must start with at least so many.
    Needs,
    /// It raises the number to this.
    Raises,
    /// It lowers the number to this, so the kernel must have had as many.
    Lowers,
}

/// `needs len(d) + 26`
#[derive(Clone, Debug, PartialEq)]
pub struct RegisterCount {
    /// Its condition.
    pub when: Option<Term>,
    /// What the number means.
    pub usage: RegisterUse,
    /// The number of 32-bit registers.
    pub count: Term,
}
