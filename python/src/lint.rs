//! `Module.lint`: converts its arguments and its report.

use ptx_instr::diagnostic::Warnings;
use ptx_instr::lint::{BlockSize, Options};
use pyo3::exceptions::PyValueError;
use pyo3::prelude::*;

use crate::document::Document;
use crate::failure::Failure;
use crate::record::{self, Record, each, record};

/// The argument `block`.
#[derive(FromPyObject)]
pub enum Block {
    Threads(u32),
    Extents(Vec<u32>),
}

pub fn lint<'py>(
    py: Python<'py>,
    document: &Document,
    block: Option<Block>,
    kernel: Option<String>,
    warnings: Warnings,
) -> Record<'py> {
    let block = block.map(|block| match block {
        Block::Threads(threads) => BlockSize::new(&[threads]),
        Block::Extents(extents) => BlockSize::new(&extents),
    });
    let mut options = Options::default();
    options.block = block.transpose().map_err(|error| PyValueError::new_err(error.to_string()))?;
    (options.kernels, options.warnings, options.parallel) = (kernel.map(|name| vec![name]), warnings, true);
    let report = py.detach(|| ptx_instr::lint::lint(&document.tree(), &options));
    let report = report.map_err(|error| Failure::unresolved(&document.name, *error))?;
    let findings = each(&report.findings, |finding| record::diagnostic(py, &document.name, finding))?;
    let gaps = each(&report.gaps, |gap| {
        record!(py, Gap { kernel: &gap.kernel, reason: gap.reason.to_string(), line: gap.line })
    })?;
    record!(py, LintReport { findings: findings, kernels: report.kernels, gaps: gaps })
}
