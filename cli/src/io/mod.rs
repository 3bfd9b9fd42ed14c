//! Finds and reads the inputs, and writes results and messages.

pub mod arguments;
pub mod batch;
pub mod choices;
pub mod destination;
mod identity;
pub mod input;
mod kernel_search;
mod lenient;
pub mod modules;
pub mod output;
mod parallel;
pub mod replace;
pub mod search;
pub mod signals;
pub mod spec;
pub mod unread;
