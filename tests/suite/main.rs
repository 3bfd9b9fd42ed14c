//! Tests of the library, through its public API. Those that need ptxas or the corpus are ignored by default.

mod conformance;
mod corpus;
mod fields;
mod forms;
mod module_checks;
mod vectors;
