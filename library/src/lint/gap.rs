//! Why a kernel was analysed only in part.

use std::fmt;

use super::program::Site;

/// A kernel that was analysed only in part.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Gap {
    /// The kernel's name.
    pub kernel: String,
    /// The first obstacle.
    pub reason: Reason,
    /// The line of the obstacle, or of the kernel. `None` for code that was not parsed from the module's text.
    pub line: Option<u32>,
}

/// What kept the lints from a part of a kernel. It displays as a clause, such as "the block size is unknown".
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
#[non_exhaustive]
pub enum Reason {
    /// Nothing gives the size of the block, so only its first thread was followed.
    UnknownBlock,
    /// An instruction lacks the facts that say what it does.
    NoFacts,
    /// A call goes through a pointer or to another module, or calls nest too deeply.
    UnknownCall,
    /// Which threads reach a barrier, or which barrier they reach, depends on data.
    UnknownSynchronization,
    /// All threads wait. That may be a deadlock, or they may wait for another block.
    Stuck,
    /// A loop runs for longer than it is followed.
    Limit,
    /// An access to shared memory has an address or a condition that depends on data.
    UnknownAccess,
    /// No run reached an instruction that accesses shared memory or synchronizes.
    NotReached,
}

impl fmt::Display for Reason {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Self::UnknownBlock => "the block size is unknown",
            Self::NoFacts => "an instruction has no facts",
            Self::UnknownCall => "a call cannot be followed",
            Self::UnknownSynchronization => "a barrier depends on data",
            Self::Stuck => "all threads wait, in a deadlock or for another block",
            Self::Limit => "a loop is too long to follow",
            Self::UnknownAccess => "an access to shared memory depends on data",
            Self::NotReached => "some code was not reached",
        })
    }
}

/// A [`Reason`] with its place. A run ends early with one.
#[derive(Clone, Copy)]
pub(super) struct Stop {
    pub reason: Reason,
    pub site: Option<Site>,
}
