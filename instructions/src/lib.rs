//! The instructions of NVIDIA's PTX ISA, each as its Syntax lines and facts.
//!
//! Depend on `ptx-instr`, which re-exports this as `ptx_instr::isa`.

pub mod isa;
mod summaries;

pub use summaries::summary_of;
