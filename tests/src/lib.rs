//! What the tests and benchmarks share: fixtures, ptxas, and statements generated from the macro's tables.

pub mod differential;
pub mod fixtures;
pub mod ptxas;
pub mod sample;
