//! `ptxtool info`

mod summary;

use std::cmp::Reverse;

use ptx_instr::spec::Spec;

use crate::args::info::Info;
use crate::io::batch;
use crate::io::output::Output;
use crate::render;
use crate::render::report::{Outcome, Report};
use crate::render::style::{FAINT, HEADING, Palette, counted, printable};
use crate::render::table::table;
use summary::{Kernel, Summary};

const BAR_WIDTH: usize = 24;
const LISTED_OPCODES: usize = 12;
const INDENT: &str = "  ";

pub fn run(args: &Info, spec: &Spec, output: &Output) -> Outcome {
    let input = batch::single(&args.input, output)?;
    let module = input.skim(spec, output.palettes.messages)?;
    let summary = Summary::new(&module).map_err(|error| input.faulty(&error, output.palettes.messages))?;
    if args.json {
        let json = serde_json::to_string_pretty(&summary).expect("all keys are strings");
        return Ok(Report::result(json + "\n"));
    }
    let palette = output.palettes.result;
    let mut sections = vec![module_section(&input.name, &summary, palette)];
    for kernel in &summary.kernels {
        sections.push(kernel_section(kernel, palette));
        sections.push(parameter_table(kernel, palette));
        sections.push(mix_table(kernel, palette));
    }
    sections.retain(|section| !section.is_empty());
    Ok(Report::result(sections.join("\n")))
}

fn module_section(path: &str, summary: &Summary, palette: Palette) -> String {
    let holds = [
        counted(summary.kernels.len(), "kernel"),
        counted(summary.functions, "function"),
        counted(summary.variables, "variable"),
    ];
    let rows = [
        row("version", summary.version.map_or("missing".into(), |version| version.to_string())),
        row("target", summary.target.map_or("missing".into(), |target| target.to_string())),
        row("addresses", format!("{} bits", summary.address_size)),
        row("needs", render::requirements(summary.needs)),
        row("holds", holds.join(", ")),
    ];
    format!("{}\n{}", palette.paint(HEADING, path), table(INDENT, &[], &rows, palette))
}

fn kernel_section(kernel: &Kernel, palette: Palette) -> String {
    let title = printable(kernel.demangled.as_ref().unwrap_or(&kernel.name));
    let mut text = palette.paint(HEADING, format_args!("kernel {title}")) + "\n";
    if kernel.demangled.is_some() {
        text += &format!("{INDENT}{}\n", palette.paint(FAINT, printable(&kernel.name)));
    }

    let mut bounds = Vec::new();
    for (directive, numbers) in &kernel.launch_bounds {
        let numbers: Vec<_> = numbers.iter().map(u32::to_string).collect();
        bounds.push(format!(".{directive} {}", numbers.join(", ")));
    }
    let registers: Vec<_> = kernel.registers.iter().map(|(ty, count)| format!("{count} {ty}")).collect();
    let mut shared = kernel.shared_bytes.map_or("too large to count".into(), |bytes| format!("{bytes} bytes"));
    if kernel.dynamic_shared {
        shared += ", and dynamic";
    }
    let rows = [
        row("launch bounds", join_or_none(&bounds, "  ")),
        row("registers", join_or_none(&registers, ", ")),
        row("shared memory", shared),
        row("instructions", kernel.instructions.to_string()),
    ];
    text + &table(INDENT, &[], &rows, palette)
}

fn row(name: &str, value: String) -> Vec<String> {
    vec![name.into(), value]
}

fn join_or_none(parts: &[String], separator: &str) -> String {
    if parts.is_empty() { "none".into() } else { parts.join(separator) }
}

fn parameter_table(kernel: &Kernel, palette: Palette) -> String {
    let mut rows = Vec::new();
    for parameter in &kernel.parameters {
        rows.push(vec![
            parameter.offset.to_string(),
            parameter.size.to_string(),
            parameter.align.to_string(),
            printable(&parameter.ty),
            printable(&parameter.name),
        ]);
    }
    table(INDENT, &["offset", "size", "align", "type", "parameter"], &rows, palette)
}

fn mix_table(kernel: &Kernel, palette: Palette) -> String {
    let mut mix: Vec<_> = kernel.mix.iter().map(|(opcode, count)| (opcode.to_string(), *count)).collect();
    mix.sort_by_key(|(_, count)| Reverse(*count));
    if mix.len() > LISTED_OPCODES + 1 {
        let others = mix.split_off(LISTED_OPCODES);
        let count = others.iter().map(|(_, count)| count).sum();
        mix.push((format!("({} others)", others.len()), count));
    }
    let highest = mix.iter().map(|(_, count)| *count).max().unwrap_or(1);
    let mut rows = Vec::new();
    for (opcode, count) in mix {
        let bar = "█".repeat((count * BAR_WIDTH).div_ceil(highest));
        rows.push(vec![opcode, count.to_string(), bar]);
    }
    table(INDENT, &["opcode", "count", ""], &rows, palette)
}
