//! What a kernel does, in numbers. `ptx_instr::figures` has the functions that give them.

mod body;
mod callees;
mod counts;
mod kernels;
mod loops;
mod mnemonics;
mod places;

use std::collections::BTreeMap;

pub(crate) use body::{Body, Meter};
pub(crate) use callees::Callees;
pub use counts::{Accesses, Counts, Kind};
pub(crate) use kernels::of_kernels;
pub use loops::{FlowFigures, LoopFigures};
#[doc(hidden)]
pub use mnemonics::Patterns;
pub use places::SourceLine;
pub(crate) use places::{Locs, Places};

use crate::ast::Name;

/// Which figures are worked out.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Options {
    /// Leaves out loops and live registers, which take longer than all the others together.
    pub skip_flow: bool,
}

/// The figures of one kernel.
///
/// Instructions are counted as they stand in the text, however often they run. A kernel's *callees* are all functions
/// that may run while it does. A call through a pointer may go to each function whose address the module takes.
#[derive(Clone, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize))]
#[non_exhaustive]
pub struct KernelFigures {
    /// The name, as mangled.
    pub name: Name,
    /// How many registers its body declares, by type.
    pub registers: BTreeMap<String, u64>,
    /// Its static shared memory, as in its [layout](crate::layout::KernelLayout::shared_bytes).
    pub shared_bytes: Option<u64>,
    /// Whether it also has shared memory whose size is given at launch.
    pub dynamic_shared: bool,
    /// The `.local` variables along its most demanding chain of calls. ptxas adds what it spills.
    pub local_bytes: u64,
    /// Whether it may take more than that, through `alloca` or recursion.
    pub dynamic_local: bool,
    /// The instructions of its own body.
    pub instructions: usize,
    /// The same by opcode.
    pub mix: BTreeMap<&'static str, usize>,
    /// The functions that its own body calls by name, in the order of their names.
    pub calls: Vec<Name>,
    /// How many of its callees have a body in the module.
    pub callees: usize,
    /// What it and those callees hold, each function counted once.
    pub counts: Counts,
    /// Its loops and live registers, unless they were [skipped](Options::skip_flow).
    pub flow: Option<FlowFigures>,
}
