//! Where control and values go: basic blocks, dominators, loops, definitions and uses, liveness, calls and source lines.
//!
//! Start with [`Module::control_flows`](crate::ast::Module::control_flows), and ask each [`ControlFlow`] for the rest.
//! An analysis borrows the tree, and names an instruction by a reference into it.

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
pub use calls::{Call, CallGraph};
pub use def_use::{DefUse, Definition};
pub use dominators::Dominators;
pub use liveness::{Liveness, Pressure};
pub(crate) use locs::{LocResolver, Origin};
pub use loops::{Loop, Loops};
pub use registers::Register;
pub use source_map::{SourceLocation, SourceMap};
