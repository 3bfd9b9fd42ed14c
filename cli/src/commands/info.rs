//! `ptxtool info`

use std::collections::BTreeMap;

use ptx_instr::ast::{Architecture, Version};
use ptx_instr::layout::KernelLayout;
use ptx_instr::{Inst, Module, StateSpace, Statement};
use serde::Serialize;

use super::{describe, with_module};
use crate::args::Info;
use crate::demangle;
use crate::output::Output;
use crate::report::Report;
use crate::style::{FAINT, HEADING, Palette, counted, printable};
use crate::table::table;

const BAR_WIDTH: usize = 24;
const LISTED_OPCODES: usize = 12;

#[derive(Serialize)]
struct Summary {
    version: Option<Version>,
    target: Option<Architecture>,
    address_size: u32,
    lowest_version: Version,
    lowest_target: Option<Architecture>,
    functions: usize,
    variables: usize,
    kernels: Vec<Kernel>,
}

#[derive(Serialize)]
struct Kernel {
    name: String,
    demangled: Option<String>,
    parameters: Vec<Parameter>,
    /// By directive, without its dot.
    launch_bounds: BTreeMap<&'static str, Vec<u32>>,
    /// By type.
    registers: BTreeMap<String, u64>,
    shared_bytes: Option<u64>,
    dynamic_shared: bool,
    instructions: usize,
    /// By opcode.
    mix: BTreeMap<&'static str, usize>,
}

#[derive(Serialize)]
struct Parameter {
    name: String,
    #[serde(rename = "type")]
    ty: String,
    offset: u64,
    size: u64,
    align: u64,
}

pub fn run(args: &Info, output: &mut Output) {
    with_module(&args.input, output, |module, input, palettes| {
        let needs = module.requirements();
        let summary = Summary {
            version: module.version(),
            target: module.target(),
            address_size: module.address_size(),
            lowest_version: needs.version,
            lowest_target: needs.target,
            functions: module.functions().filter(|it| !it.is_kernel() && it.body.is_some()).count(),
            variables: module.variables().count(),
            kernels: Module::kernel_layouts(&module).iter().map(Kernel::new).collect(),
        };
        if args.json {
            return Report::result(serde_json::to_string_pretty(&summary).expect("all keys are strings") + "\n");
        }
        let or_missing = |value: Option<String>| value.unwrap_or("missing".into());
        let holds =
            [(summary.kernels.len(), "kernel"), (summary.functions, "function"), (summary.variables, "variable")];
        let rows = [
            ("version", or_missing(summary.version.map(|it| it.to_string()))),
            ("target", or_missing(summary.target.map(|it| it.to_string()))),
            ("addresses", format!("{} bits", summary.address_size)),
            ("needs", describe(needs)),
            ("holds", holds.map(|(count, noun)| counted(count, noun)).join(", ")),
        ];
        let head = format!("{}\n{}", palettes.result.paint(HEADING, &input.name), facts(rows, palettes.result));
        Report::result(
            summary.kernels.iter().fold(head, |text, kernel| text + "\n" + &kernel.describe(palettes.result)),
        )
    });
}

fn facts(rows: impl IntoIterator<Item = (&'static str, String)>, palette: Palette) -> String {
    table("  ", &[], &rows.into_iter().map(|(name, value)| vec![name.into(), value]).collect::<Vec<_>>(), palette)
}

impl Kernel {
    fn new(layout: &KernelLayout<'_, Inst>) -> Self {
        let kernel = layout.kernel;
        let (mut registers, mut mix) = (BTreeMap::<_, u64>::new(), BTreeMap::new());
        for statement in kernel.statements() {
            match statement {
                Statement::Instruction(instruction) => *mix.entry(instruction.opcode()).or_default() += 1,
                Statement::Declaration(it) if it.storage.space == StateSpace::Reg => {
                    let ty = format!("{}{}", it.storage.vector.map_or("", |vector| vector.as_str()), it.storage.ty);
                    *registers.entry(ty).or_default() +=
                        it.variables.iter().map(|it| u64::from(it.count.unwrap_or(1))).sum::<u64>();
                }
                _ => {}
            }
        }
        let parameters = layout.parameters.iter().map(|it| {
            let lengths: String =
                it.parameter.dimensions.iter().flatten().map(|length| format!("[{length}]")).collect();
            let pointer = it.parameter.pointer.map(|pointer| format!(" {pointer}")).unwrap_or_default();
            let (name, ty) = (
                it.parameter.name.as_deref().unwrap_or("_").into(),
                format!("{}{lengths}{pointer}", it.parameter.storage.ty),
            );
            Parameter { name, ty, offset: it.offset, size: it.size, align: it.align }
        });
        let bounds = kernel.directives.iter().filter(|it| !matches!(it.keyword(), ".pragma" | ".language"));
        Self {
            name: kernel.name.to_string(),
            demangled: demangle::signature(&kernel.name),
            parameters: parameters.collect(),
            launch_bounds: bounds.map(|it| (&it.keyword()[1..], it.numbers().to_vec())).collect(),
            registers,
            shared_bytes: layout.shared_bytes,
            dynamic_shared: layout.has_dynamic_shared,
            instructions: mix.values().sum(),
            mix,
        }
    }

    fn describe(&self, palette: Palette) -> String {
        let listed =
            |parts: Vec<String>, separator| if parts.is_empty() { "none".into() } else { parts.join(separator) };
        let bound = |(name, numbers): (&&str, &Vec<u32>)| {
            format!(".{name} {}", numbers.iter().map(u32::to_string).collect::<Vec<_>>().join(", "))
        };
        let shared = self.shared_bytes.map_or("too large to count".into(), |bytes| format!("{bytes} bytes"));
        let rows = [
            ("launch bounds", listed(self.launch_bounds.iter().map(bound).collect(), "  ")),
            ("registers", listed(self.registers.iter().map(|(ty, count)| format!("{count} {ty}")).collect(), ", ")),
            ("shared memory", shared + if self.dynamic_shared { ", and dynamic" } else { "" }),
            ("instructions", self.instructions.to_string()),
        ];
        let row = |it: &Parameter| {
            vec![
                it.offset.to_string(),
                it.size.to_string(),
                it.align.to_string(),
                printable(&it.ty),
                printable(&it.name),
            ]
        };
        let parameters = table(
            "  ",
            &["offset", "size", "align", "type", "parameter"],
            &self.parameters.iter().map(row).collect::<Vec<_>>(),
            palette,
        );
        let mut text = palette
            .paint(HEADING, format_args!("kernel {}", printable(self.demangled.as_ref().unwrap_or(&self.name))))
            + "\n";
        if self.demangled.is_some() {
            text += &format!("  {}\n", palette.paint(FAINT, printable(&self.name)));
        }
        text += &facts(rows, palette);
        [parameters, self.mix_table(palette)]
            .iter()
            .filter(|table| !table.is_empty())
            .fold(text, |text, table| text + "\n" + table)
    }

    fn mix_table(&self, palette: Palette) -> String {
        let mut mix: Vec<_> = self.mix.iter().map(|(opcode, count)| (opcode.to_string(), *count)).collect();
        mix.sort_by_key(|(_, count)| std::cmp::Reverse(*count));
        if mix.len() > LISTED_OPCODES + 1 {
            let rest = mix.split_off(LISTED_OPCODES);
            mix.push((format!("({} others)", rest.len()), rest.iter().map(|(_, count)| count).sum()));
        }
        let most = mix.iter().map(|(_, count)| *count).max().unwrap_or(1);
        let row = |(opcode, count): (String, usize)| {
            vec![opcode, count.to_string(), "█".repeat((count * BAR_WIDTH).div_ceil(most))]
        };
        table("  ", &["opcode", "count", ""], &mix.into_iter().map(row).collect::<Vec<_>>(), palette)
    }
}
