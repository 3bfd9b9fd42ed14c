//! The lowest version and target of a module assemble.
