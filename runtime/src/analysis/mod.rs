//! What follows from a whole function or module: scopes, dependencies, layout, and the flow of control and values.

mod dependencies;
pub mod figures;
pub mod flow;
pub(crate) mod graph;
pub mod layout;
pub mod scope;

pub(crate) use dependencies::Dependencies;
