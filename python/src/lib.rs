//! `ptx_instr._native`, the native half of the Python package. Its doc comments are the docstrings.
//!
//! `document/` is plain Rust: a module that handles can point into while it is edited. The other files turn Python's
//! arguments into calls of it or of `ptx_instr`, and the results into the dataclasses of `_records.py`.

mod arguments;
mod asm;
mod diff;
mod document;
mod failure;
mod figures;
mod flow;
mod function;
mod instruction;
mod lint;
mod load;
mod module;
mod record;

use std::ffi::OsString;

use pyo3::prelude::*;

/// Runs `ptxtool` on the process's standard streams, and returns its exit code.
#[pyfunction]
fn run_ptxtool(py: Python<'_>, arguments: Vec<OsString>) -> u8 {
    py.detach(|| ptxtool::run(arguments))
}

/// The native half of `ptx_instr`, which exports all that is public.
#[pymodule]
mod _native {
    #[pymodule_export]
    use super::{
        asm::{check_asm, check_cpp},
        diff::diff,
        flow::ControlFlow,
        function::Function,
        instruction::Instruction,
        load::{format, from_json, iter_load, load, parse},
        module::Module,
        run_ptxtool,
    };

    #[pymodule_export]
    #[allow(non_upper_case_globals, reason = "Python's name for it")]
    const __version__: &str = env!("CARGO_PKG_VERSION");
}
