//! Finds and reads the inputs of a command, and writes its results and messages.
//!
//! - Finding: `arguments` has the options that name inputs, `search` walks folders, `modules` expands a file into its
//!   modules, and `kernel_search` finds the module that has a kernel. `choices` and `unread` word their errors.
//! - Reading: `input` reads and parses one input, `lenient` does so despite invalid statements, and `spec` loads
//!   `--spec`.
//! - Running: `batch` is what commands call to get their inputs or run a job on each, and `parallel` spreads the jobs
//!   over threads.
//! - Writing: `output` collects the result and the exit code, `destination` and `replace` write files safely,
//!   `identity` recognises an input under another name, and `signals` keeps Ctrl-C from interrupting a write.

pub mod arguments;
pub mod batch;
pub mod choices;
pub mod destination;
mod huge_pages;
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
