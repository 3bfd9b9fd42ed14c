//! Random functions, as PTX and as a model that says what each instruction does.

use fastrand::Rng;

pub const CARRY: &str = "CC.CF";
pub const RESULT: &str = "%r0";

/// One instruction. The one at index `i` has the label `Li`.
#[derive(Default)]
pub struct Step {
    text: String,
    pub reads: Vec<String>,
    pub writes: Vec<String>,
    pub is_guarded: bool,
    pub has_effect: bool,
    pub returns: bool,
    /// Indices of steps. The number of steps stands for the way out.
    pub successors: Vec<usize>,
}

pub struct Program {
    pub steps: Vec<Step>,
}

impl Program {
    /// Most are small and dense with branches. Some have more registers than one word of a set holds.
    pub fn new(seed: u64) -> Self {
        let mut rng = Rng::with_seed(seed);
        let (length, registers) =
            if seed.is_multiple_of(25) { (130, 250) } else { (rng.usize(1..30), rng.usize(1..6)) };
        let branchiness = rng.usize(1..12);
        Self { steps: (0..length).map(|index| step(&mut rng, index, length, registers, branchiness)).collect() }
    }

    pub fn text(&self) -> String {
        let mut text = format!(".version 9.0\n.target sm_90\n.address_size 64\n.func (.reg .b32 {RESULT}) f() {{\n");
        text += ".reg .pred %p<2>; .reg .b32 %s<250>; .reg .b64 %a;\n";
        for (index, step) in self.steps.iter().enumerate() {
            text += &format!("L{index}: {}\n", step.text);
        }
        text + &format!("L{}:\n}}\n", self.steps.len())
    }
}

fn step(rng: &mut Rng, index: usize, length: usize, registers: usize, branchiness: usize) -> Step {
    let [d, a, b] = [(); 3].map(|()| match rng.usize(..registers) {
        0 => RESULT.to_owned(),
        number => format!("%s{number}"),
    });
    let [p, q] = [(); 2].map(|()| format!("%p{}", rng.usize(..2)));
    let [near, far] = [rng.usize(index.saturating_sub(4)..=length.min(index + 4)), rng.usize(..=length)];
    let computes = |text: String, reads: &[&str], writes: &[&str]| Step {
        text,
        reads: reads.iter().map(|name| name.to_string()).collect(),
        writes: writes.iter().map(|name| name.to_string()).collect(),
        successors: vec![index + 1],
        ..Step::default()
    };
    let acts = |text, reads: &[&str], successors: &[usize]| Step {
        has_effect: true,
        successors: successors.to_vec(),
        ..computes(text, reads, &[])
    };
    let mut step = match rng.usize(..11 + branchiness) {
        0..3 => computes(format!("add.u32 {d}, {a}, {b};"), &[&a, &b], &[&d]),
        3 | 4 => computes(format!("mov.u32 {d}, 1;"), &[], &[&d]),
        5 => computes(format!("setp.eq.u32 {q}, {a}, {b};"), &[&a, &b], &[&q]),
        6 => computes(format!("add.cc.u32 {d}, {a}, 1;"), &[&a], &[&d, CARRY]),
        7 => computes(format!("addc.u32 {d}, {a}, 1;"), &[&a, CARRY], &[&d]),
        8 | 9 => acts(format!("st.global.u32 [%a], {a};"), &["%a", &a], &[index + 1]),
        10 if rng.bool() => Step { returns: true, ..acts("ret;".into(), &[], &[length]) },
        10 => acts("exit;".into(), &[], &[length]),
        11 => acts(format!("brx.idx {a}, T{index};"), &[&a], &[near, far]),
        choice => {
            let target = if choice % 2 == 0 { near } else { far };
            acts(format!("bra L{target};"), &[], &[target])
        }
    };
    let is_indexed = step.text.starts_with("brx");
    step.returns |= step.text != "exit;" && step.successors.contains(&length);
    if rng.usize(..4) < if step.successors == [index + 1] { 1 } else { 3 } {
        step.is_guarded = true;
        step.text = format!("@{p} {}", step.text);
        step.reads.push(p);
        step.successors.push(index + 1);
        step.returns |= index + 1 == length;
    }
    if is_indexed {
        step.text = format!("T{index}: .branchtargets L{near}, L{far}; {}", step.text);
    }
    step
}
