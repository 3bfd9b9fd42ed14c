//! What follows from a whole function or module: scopes, dependencies and layout.

mod dependencies;
#[allow(dead_code, unused_imports, reason = "the analyses of control flow will use the rest")]
pub(crate) mod graph;
pub mod layout;
pub mod scope;

pub(crate) use dependencies::Dependencies;
