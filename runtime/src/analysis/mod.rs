//! What follows from a whole function or module: scopes, dependencies and layout.

mod dependencies;
pub mod layout;
pub mod scope;

pub(crate) use dependencies::Dependencies;
