//! Control-flow and dataflow analyses: basic blocks, dominators, loops, definitions and uses, liveness, calls and
//! source lines.
//!
//! Start with [`Module::control_flows`](crate::ast::Module::control_flows), and ask each [`ControlFlow`] for the rest.
//! An analysis borrows the tree, and names an instruction by a reference into it.

// `scan` resolves the names of a function, with the help of `summary` and `registers`. `build` and `in_flight` then
// make the `ControlFlow` of `blocks`. `liveness` and `def_use` run the solver of `dataflow` on that graph. `calls`,
// `locs` and `source_map` work on a whole module, and need no graph of blocks.
mod blocks;
mod build;
mod calls;
mod dataflow;
mod def_use;
mod dominators;
mod in_flight;
mod liveness;
pub(crate) mod locs;
mod loops;
mod registers;
mod scan;
mod source_map;
mod summary;

pub use blocks::{BlockId, ControlFlow};
pub(crate) use build::FlowBuilder;
pub use calls::{Call, CallGraph};
pub use def_use::{DefUse, Definition};
pub use dominators::Dominators;
pub use liveness::{Liveness, Pressure};
pub(crate) use locs::{LocResolver, Origin};
pub use loops::{Loop, Loops};
pub use registers::Register;
pub use source_map::{SourceLocation, SourceMap};
