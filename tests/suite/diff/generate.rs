//! Programs that can be spelled in many ways. They have few kinds of instruction, so that many lines look alike.

use std::fmt::Write;

use fastrand::Rng;

/// The registers that every function sets first, each to a value of its own.
const INPUTS: usize = 3;
const LABELS: usize = 3;

#[derive(Clone, Copy, PartialEq)]
pub enum Step {
    Set { to: usize, value: u32 },
    Compute { opcode: &'static str, to: usize, from: [usize; 2] },
    Store { offset: u32, from: usize },
    Branch { on: usize, label: usize },
    Label(usize),
    Call(usize),
}

#[derive(Clone)]
pub struct Program {
    pub functions: Vec<Vec<Step>>,
}

/// An instruction that reads only registers below `known`. It mostly writes `fresh`, as compilers do.
pub fn instruction(rng: &mut Rng, known: usize, fresh: usize) -> Step {
    let source = |rng: &mut Rng| if rng.bool() { known - 1 } else { rng.usize(..known) };
    let to = if rng.u8(..8) == 0 { rng.usize(..known) } else { fresh };
    match rng.u8(..8) {
        0 => Step::Set { to, value: rng.u32(..2) },
        1 => Step::Store { offset: 4 * rng.u32(..2), from: source(rng) },
        2..4 => Step::Compute { opcode: "shl.b32", to, from: [source(rng), source(rng)] },
        _ => Step::Compute { opcode: "sub.s32", to, from: [source(rng), source(rng)] },
    }
}

/// How many registers these steps write.
pub fn registers(steps: &[Step]) -> usize {
    let written = |step: &Step| if let Step::Set { to, .. } | Step::Compute { to, .. } = step { to + 1 } else { 0 };
    steps.iter().map(written).max().unwrap_or(0).max(INPUTS)
}

impl Program {
    pub fn new(rng: &mut Rng) -> Self {
        let count = rng.usize(1..4);
        Self { functions: (0..count).map(|_| Self::function(rng, count)).collect() }
    }

    fn function(rng: &mut Rng, functions: usize) -> Vec<Step> {
        let mut steps: Vec<_> = (0..INPUTS).map(|to| Step::Set { to, value: 100 + to as u32 }).collect();
        for _ in 0..rng.usize(5..40) {
            let known = registers(&steps);
            steps.push(match rng.u8(..16) {
                0 => Step::Branch { on: rng.usize(..known), label: rng.usize(..LABELS) },
                1 => Step::Call(rng.usize(..functions)),
                _ => instruction(rng, known, known),
            });
        }
        for label in 0..LABELS {
            steps.insert(rng.usize(INPUTS..=steps.len()), Step::Label(label));
        }
        steps
    }

    /// With names, an order, a layout and debug information of its own choice.
    pub fn spell(&self, rng: &mut Rng) -> String {
        let has_debug = rng.bool();
        let mut text =
            format!(".version 8.0\n.target sm_80{}\n.address_size 64\n", if has_debug { ", debug" } else { "" });
        let mut order: Vec<_> = (0..self.functions.len()).collect();
        rng.shuffle(&mut order);
        order.iter().for_each(|index| writeln!(text, ".func f{index}(.param .u64 p);").unwrap());
        rng.shuffle(&mut order);
        for index in order {
            text += &spell_function(rng, index, &self.functions[index], has_debug);
        }
        if has_debug {
            text += ".file 1 \"a.cu\"\n.section .debug_info { .b8 1 }\n";
        }
        if rng.bool() { text.replace('\n', "\r\n") } else { text }
    }
}

fn spell_function(rng: &mut Rng, index: usize, steps: &[Step], has_debug: bool) -> String {
    let mut numbers: Vec<_> = (0..registers(steps) + rng.usize(..5)).collect();
    rng.shuffle(&mut numbers);
    let (stem, ty) = *rng.choice(&[("%r", ".b32"), ("x", ".s32"), ("%f", ".u32")]).unwrap();
    let register = |index: usize| format!("{stem}{}", numbers[index]);
    let (parameter, first_label) = (rng.u8(..), rng.usize(..9));
    let mut text = format!(".func f{index}(.param .u64 in{parameter})\n{{\n.reg {ty} {stem}<{}>;\n", numbers.len());
    writeln!(text, ".reg .pred p; .reg .b64 a;\nld.param.u64 a, [in{parameter}];").unwrap();
    for (position, step) in steps.iter().enumerate() {
        if has_debug && rng.bool() {
            writeln!(text, "$tmp{position}: .loc 1 {} 1", rng.u8(..)).unwrap();
        }
        text += &match *step {
            Step::Set { to, value } if rng.bool() => format!("mov.b32 {}, {value:#x};", register(to)),
            Step::Set { to, value } => format!("mov.b32 {}, {value};", register(to)),
            Step::Compute { opcode, to, from: [a, b] } => {
                format!("{opcode} {},{}, {};", register(to), register(a), register(b))
            }
            Step::Store { offset: 0, from } if rng.bool() => format!("st.u32.global [a], {};", register(from)),
            Step::Store { offset, from } => format!("st.global.u32 [a+{offset}], {};", register(from)),
            Step::Branch { on, label } => {
                format!("setp.eq.b32 p, {}, 0; @p bra L{};", register(on), first_label + label)
            }
            Step::Label(label) => format!("L{}:", first_label + label),
            Step::Call(callee) => format!("{{ .param .u64 to{position}; call f{callee}, (to{position}); }}"),
        };
        text += rng.choice(["\n", " ", "\n\n\t", " // note\n", " /* ; */ "]).unwrap();
    }
    text + "ret;\n}\n"
}
