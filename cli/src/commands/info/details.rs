//! The detailed output of `info`: a section for the module, and for each kernel its figures, loops, parameters and
//! opcodes.

use std::cmp::Reverse;

use ptx_instr::figures::{Accesses, KernelFigures};
use ptx_instr::names;

use super::loops;
use super::summary::{Cause, Kernel, Summary};
use crate::render::style::{FAINT, HEADING, Palette, counted, printable};
use crate::render::table::table;
use crate::render::{self};

const BAR_WIDTH: usize = 24;
const LISTED_OPCODES: usize = 12;
/// How many mnemonics of one kind, and how many callees, are listed by name.
const LISTED: usize = 6;
pub(super) const INDENT: &str = "  ";

pub fn render(summary: &Summary, palette: Palette) -> String {
    let mut sections = vec![module_section(summary, palette)];
    for kernel in &summary.kernels {
        sections.push(kernel_section(kernel, palette));
        sections.push(loops::render(&kernel.figures, palette));
        sections.push(parameter_table(kernel, palette));
        sections.push(mix_table(&kernel.figures, palette));
    }
    sections.retain(|section| !section.is_empty());
    sections.join("\n")
}

pub fn module_section(summary: &Summary, palette: Palette) -> String {
    let holds = [
        counted(summary.kernel_count, "kernel"),
        counted(summary.functions, "function"),
        counted(summary.variables, "variable"),
    ];
    let mut rows = vec![
        row("version", summary.version.map_or("missing".into(), |version| version.to_string())),
        row("target", summary.target.map_or("missing".into(), |target| target.to_string())),
        row("addresses", format!("{} bits", summary.address_size)),
        row("needs", render::requirements(summary.needs)),
    ];
    let causes = match (&summary.lowest_version_cause, &summary.lowest_target_cause) {
        (version, target) if version == target => vec![("both", version)],
        (version, target) => vec![("the version", version), ("the target", target)],
    };
    for (part, cause) in causes {
        if let Some(Cause { line, text }) = cause {
            rows.push(row("", format!("{part} for line {line}: {}", printable(text))));
        }
    }
    rows.push(row("holds", holds.join(", ")));
    format!("{}\n{}", palette.paint(HEADING, &summary.file), table(INDENT, &[], &rows, palette))
}

fn kernel_section(kernel: &Kernel, palette: Palette) -> String {
    let figures = &kernel.figures;
    let demangled = kernel.demangled.get();
    let title = printable(demangled.as_deref().unwrap_or(&figures.name));
    let mut text = palette.paint(HEADING, format_args!("kernel {title}")) + "\n";
    if demangled.is_some() {
        text += &format!("{INDENT}{}\n", palette.paint(FAINT, printable(&figures.name)));
    }

    let mut bounds = Vec::new();
    for (directive, numbers) in &kernel.launch_bounds {
        let numbers: Vec<_> = numbers.iter().map(u32::to_string).collect();
        bounds.push(format!(".{directive} {}", numbers.join(", ")));
    }
    let mut rows = vec![row("launch bounds", join_or_none(&bounds, "  "))];
    rows.extend(resource_rows(figures));
    rows.extend(instruction_rows(figures));
    text + &table(INDENT, &[], &rows, palette)
}

fn resource_rows(kernel: &KernelFigures) -> Vec<Vec<String>> {
    let registers: Vec<_> = kernel.registers.iter().map(|(ty, count)| format!("{count} {ty}")).collect();
    let mut rows = vec![row("registers", join_or_none(&registers, ", "))];
    if let Some(flow) = &kernel.flow {
        let peak = format!("{} of 32 bits, {}", flow.live_registers, counted(flow.live_predicates, "predicate"));
        rows.push(row("live at once", format!("{peak} (an estimate; ptxas allocates)")));
    }
    let memory = |bytes: Option<u64>, is_dynamic| {
        let size = bytes.map_or("too large to count".into(), |bytes| format!("{bytes} bytes"));
        if is_dynamic { size + ", and dynamic" } else { size }
    };
    rows.push(row("shared memory", memory(kernel.shared_bytes, kernel.dynamic_shared)));
    rows.push(row("local memory", memory(Some(kernel.local_bytes), kernel.dynamic_local)));
    rows
}

fn instruction_rows(kernel: &KernelFigures) -> Vec<Vec<String>> {
    let counts = &kernel.counts;
    let mut instructions = kernel.instructions.to_string();
    if kernel.callees > 0 {
        let more = counts.instructions - kernel.instructions;
        instructions +=
            &format!(", and {more} in {}, which the lines below include", counted(kernel.callees, "callee"));
    }
    let mut groups = vec![
        ("instructions".into(), vec![instructions]),
        ("loads".into(), access_lines(&counts.loads)),
        ("stores".into(), access_lines(&counts.stores)),
    ];
    for (kind, mnemonics) in &counts.kinds {
        let counted = most_frequent(mnemonics.iter().map(|(mnemonic, count)| (mnemonic.as_str(), *count)), LISTED);
        groups.push((
            kind.to_string(),
            counted.iter().map(|(mnemonic, count)| format!("{count} × {mnemonic}")).collect(),
        ));
    }
    groups.push(("calls".into(), call_lines(kernel)));
    groups.push(("loops".into(), loop_line(kernel).into_iter().collect()));

    let mut rows = Vec::new();
    for (title, lines) in &groups {
        rows.extend(lines.iter().enumerate().map(|(at, line)| row(if at == 0 { title } else { "" }, line.clone())));
    }
    let absent: Vec<_> = groups.into_iter().filter(|(_, lines)| lines.is_empty()).map(|(title, _)| title).collect();
    if !absent.is_empty() {
        rows.push(row("none of", absent.join(", ")));
    }
    rows
}

/// A line for each state space, such as `global   8 × 4 B, 2 × 16 B`.
fn access_lines(all: &[Accesses]) -> Vec<String> {
    let describe = |it: &Accesses| match it.bytes {
        Some(bytes) => format!("{} × {bytes} B", it.count),
        None => format!("{} of unstated width", it.count),
    };
    let mut lines = Vec::new();
    for in_space in all.chunk_by(|one, other| one.space == other.space) {
        let widths: Vec<_> = in_space.iter().map(describe).collect();
        lines.push(format!("{:8} {}", in_space[0].space, widths.join(", ")));
    }
    lines
}

fn call_lines(kernel: &KernelFigures) -> Vec<String> {
    let mut lines = match (kernel.counts.calls, kernel.counts.indirect_calls) {
        (0, _) => return Vec::new(),
        (all, 0) => vec![all.to_string()],
        (all, indirect) => vec![format!("{all}, of which {indirect} through a pointer")],
    };
    lines.extend(kernel.calls.iter().take(LISTED).map(|name| format!("to {}", printable(&names::short_name(name)))));
    if kernel.calls.len() > LISTED {
        lines.push(format!("to {}", counted(kernel.calls.len() - LISTED, "more function")));
    }
    lines
}

fn loop_line(kernel: &KernelFigures) -> Option<String> {
    let flow = kernel.flow.as_ref()?;
    match (flow.loops.len(), flow.loops_in_callees) {
        (0, 0) => None,
        (own, 0) => Some(own.to_string()),
        (own, in_callees) => Some(format!("{}, of which {in_callees} in callees", own + in_callees)),
    }
}

fn row(name: &str, value: String) -> Vec<String> {
    vec![name.into(), value]
}

fn join_or_none(parts: &[String], separator: &str) -> String {
    if parts.is_empty() { "none".into() } else { parts.join(separator) }
}

fn parameter_table(kernel: &Kernel, palette: Palette) -> String {
    let mut rows = Vec::new();
    let cell = |number: Option<u64>| number.map(|number| number.to_string()).unwrap_or_default();
    for parameter in &kernel.parameters {
        rows.push(vec![
            cell(parameter.offset),
            cell(parameter.size),
            cell(parameter.align),
            printable(&parameter.ty),
            printable(&parameter.name),
        ]);
    }
    let mut text = table(INDENT, &["offset", "size", "align", "type", "parameter"], &rows, palette);
    if let (Some(own), Some(other)) = (kernel.offsets_for, kernel.other_offsets_on) {
        text +=
            &format!("{INDENT}these offsets are for {own}; a later GPU can have others, as `--target {other}` shows\n");
    }
    text
}

fn mix_table(kernel: &KernelFigures, palette: Palette) -> String {
    let mix = most_frequent(kernel.mix.iter().map(|(opcode, count)| (*opcode, *count)), LISTED_OPCODES);
    let highest = mix.iter().map(|(_, count)| *count).max().unwrap_or(1);
    let mut rows = Vec::new();
    for (opcode, count) in mix {
        let bar = "█".repeat((count * BAR_WIDTH).div_ceil(highest));
        rows.push(vec![opcode, count.to_string(), bar]);
    }
    table(INDENT, &["opcode", "count", ""], &rows, palette)
}

/// The `listed` most frequent names with their counts, and then one entry for all the others.
fn most_frequent<'a>(all: impl Iterator<Item = (&'a str, usize)>, listed: usize) -> Vec<(String, usize)> {
    let mut counts: Vec<_> = all.map(|(name, count)| (name.to_owned(), count)).collect();
    counts.sort_by_key(|(_, count)| Reverse(*count));
    if counts.len() > listed + 1 {
        let others = counts.split_off(listed);
        counts.push((format!("({} others)", others.len()), others.iter().map(|(_, count)| count).sum()));
    }
    counts
}
