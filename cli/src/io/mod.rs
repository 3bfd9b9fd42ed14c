//! Finds and reads the inputs, and writes results and messages.

pub mod batch;
pub mod destination;
mod identity;
pub mod input;
pub mod output;
mod replace;
mod search;
pub mod spec;
