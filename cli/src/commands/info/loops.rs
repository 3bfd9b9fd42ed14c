//! The table of a kernel's loops in the details of `info`.
//!
//! A pipelined kernel has many more spin-waits than other loops. So they get no rows: each loop counts those inside it,
//! and a line below the table lists them all.

use ptx_instr::figures::{Accesses, KernelFigures, Kind, LoopFigures};

use super::details::INDENT;
use crate::io::choices::enumeration;
use crate::render::style::{Palette, counted, printable};
use crate::render::table::table;

const HEADINGS: [&str; 12] =
    ["loop", "line", "depth", "instrs", "live", "mma", "copies", "barriers", "waits", "loads", "stores", "source"];

pub fn render(kernel: &KernelFigures, palette: Palette) -> String {
    let loops = kernel.flow.as_ref().map_or(&[][..], |flow| &flow.loops);
    let working = loops.iter().zip(spin_waits_inside(loops)).filter(|(found, _)| !found.is_spin_wait);
    let rows: Vec<_> = working.map(|(found, waits)| row(found, waits)).collect();

    let used = (0..HEADINGS.len()).filter(|&column| rows.iter().any(|row| !row[column].is_empty()));
    let used: Vec<_> = used.collect();
    let headings: Vec<_> = used.iter().map(|&column| HEADINGS[column]).collect();
    let rows: Vec<_> = rows.iter().map(|row| used.iter().map(|&column| row[column].clone()).collect()).collect();
    table(INDENT, &headings, &rows, palette) + &spin_wait_line(loops)
}

/// For each loop, how many spin-waits it holds at any depth. A loop comes before those inside it.
fn spin_waits_inside(loops: &[LoopFigures]) -> Vec<usize> {
    let mut inside = vec![0; loops.len()];
    // For each depth, the spin-waits since the last loop of the depth above it, from the end.
    let mut pending = vec![0; loops.len() + 2];
    for (found, inside) in loops.iter().zip(&mut inside).rev() {
        *inside = std::mem::take(&mut pending[found.depth + 1]);
        pending[found.depth] += *inside + usize::from(found.is_spin_wait);
    }
    inside
}

fn row(found: &LoopFigures, waits: usize) -> [String; HEADINGS.len()] {
    let unless_zero = |count: usize| if count == 0 { String::new() } else { count.to_string() };
    [
        printable(found.label.as_deref().unwrap_or_default()),
        found.line.map(|line| line.to_string()).unwrap_or_default(),
        found.depth.to_string(),
        found.instructions.to_string(),
        found.live_registers.to_string(),
        unless_zero(found.counts.total(Kind::TensorCore)),
        unless_zero(found.counts.total(Kind::AsyncCopies)),
        unless_zero(found.counts.total(Kind::Barriers)),
        unless_zero(waits),
        by_space(&found.counts.loads),
        by_space(&found.counts.stores),
        found.source.as_ref().map(|source| printable(&source.to_string())).unwrap_or_default(),
    ]
}

/// Such as `2 global, 8 shared`. Parameters are left out, as in the columns `loads` and `stores`.
fn by_space(all: &[Accesses]) -> String {
    let spaces = all.chunk_by(|one, other| one.space == other.space).filter(|it| it[0].space != "param");
    let total = |in_space: &[Accesses]| in_space.iter().map(|it| it.count).sum::<usize>();
    spaces.map(|it| format!("{} {}", total(it), it[0].space)).collect::<Vec<_>>().join(", ")
}

fn spin_wait_line(loops: &[LoopFigures]) -> String {
    let mut lines: Vec<_> = loops.iter().filter(|it| it.is_spin_wait).filter_map(|it| it.line).collect();
    if lines.is_empty() {
        return String::new();
    }
    lines.sort_unstable();
    let list = enumeration(&lines.iter().map(u32::to_string).collect::<Vec<_>>());
    format!(
        "{INDENT}{}, at line{} {list}\n",
        counted(lines.len(), "spin-wait"),
        if lines.len() == 1 { "" } else { "s" }
    )
}
