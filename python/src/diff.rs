//! `diff`, the Python function over [`ptx_instr::diff`], and the records of its result.

use ptx_instr::diff::{ItemDiff, Status};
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
        let diff = old.0.with_trees(&new.0, ptx_instr::diff::between);
        let text = diff.render(Some(context));
        (diff, text)
    });
    record!(py, Diff { items: each(&diff.items, |it| item(py, it))?, unchanged: diff.unchanged, text: text })
}

fn item<'py>(py: Python<'py>, item: &ItemDiff) -> Record<'py> {
    let figures = each(&item.figures, |it| record!(py, FigureChange { name: &it.name, old: it.old, new: it.new }))?;
    let lines = each(item.lines.iter().filter(|line| line.status != Status::Unchanged), |line| {
        record!(
            py,
            DiffLine {
                status: line.status.as_str(),
                text: &line.text,
                line: line.new_line.or(line.old_line),
                source: source_line(py, line.source.as_ref())?,
            }
        )
    })?;
    let (kind, status) = (item.kind.as_str(), item.status.as_str());
    record!(py, ItemDiff { kind: kind, name: &item.name, status: status, figures: figures, lines: lines })
}
