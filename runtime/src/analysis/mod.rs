//! What follows from a whole function or module: scopes, dependencies, layout, and the flow of control and values.

mod callees;
mod dependencies;
pub mod flow;
pub(crate) mod graph;
pub mod layout;
mod places;
pub mod scope;

pub use callees::Callees;
pub(crate) use dependencies::Dependencies;
pub use places::{Locs, Places, SourceLine};
