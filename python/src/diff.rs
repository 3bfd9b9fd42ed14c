//! The differences between two builds.

use ptx_instr::diff::{ItemDiff, ItemKind, Status};
use ptxtool::__private as tool;
use pyo3::prelude::*;

use crate::module::Module;
use crate::record::{Record, each, record, source_line};

/// Compares two builds, function by function.
///
/// It sees through the names of registers and labels, the order of functions, layout and debug information.
/// `context` is the number of unchanged lines around a change in the result's text.
#[pyfunction]
#[pyo3(signature = (old, new, *, context=3))]
pub fn diff<'py>(py: Python<'py>, old: &Module, new: &Module, context: usize) -> Record<'py> {
    let (diff, text) = py.detach(|| {
        let diff = ptx_instr::diff::between(&old.0.tree(), &new.0.tree());
        let text = if diff.is_empty() { String::new() } else { tool::diff_text(&diff, context) };
        (diff, text)
    });
    record!(py, Diff { items: each(&diff.items, |it| item(py, it))?, unchanged: diff.unchanged, text: text })
}

fn item<'py>(py: Python<'py>, item: &ItemDiff) -> Record<'py> {
    let kind = match item.kind {
        ItemKind::Header => "header",
        ItemKind::Kernel => "kernel",
        ItemKind::Function => "function",
        _ => "variable",
    };
    let figures = each(&item.figures, |it| record!(py, FigureChange { name: &it.name, old: it.old, new: it.new }))?;
    let lines = each(item.lines.iter().filter(|line| line.status != Status::Unchanged), |line| {
        record!(
            py,
            DiffLine {
                status: status(line.status),
                text: &line.text,
                line: line.new_line.or(line.old_line),
                source: source_line(py, line.source.as_ref())?,
            }
        )
    })?;
    record!(py, ItemDiff { kind: kind, name: &item.name, status: status(item.status), figures: figures, lines: lines })
}

fn status(status: Status) -> &'static str {
    match status {
        Status::Removed => "removed",
        Status::Added => "added",
        _ => "changed",
    }
}
