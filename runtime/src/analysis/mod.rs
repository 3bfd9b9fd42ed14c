//! Analyses of a function or a module. The checker, the edits and the library's tools all build on them.
//!
//! | Module | Answers |
//! |---|---|
//! | `scope` | which declaration a name refers to |
//! | `resolve` | all names of a module at once, as indices and offsets |
//! | `references` | which function or variable refers to which |
//! | `call_operands` | what a call instruction calls, and with which arguments |
//! | `callees` | totals over all the functions that a kernel reaches |
//! | `layout` | sizes, parameter offsets and shared memory |
//! | `flow` | basic blocks, dominators, loops, liveness, the call graph and the source map |
//! | `places` | line numbers in the PTX and in its source, one function at a time |
//! | `graph` | the graph algorithms and sets that the others use |

mod call_operands;
mod callees;
pub mod flow;
pub(crate) mod graph;
pub mod layout;
mod places;
mod references;
pub mod resolve;
pub mod scope;

pub use callees::Callees;
pub use places::{Locs, Places, SourceLine};
pub(crate) use references::EntityId;
pub use references::References;
