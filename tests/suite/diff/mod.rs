//! Comparing two builds.

mod generate;
mod types;

use fastrand::Rng;
use ptx_instr::diff::{self, Diff, ItemKind, Status};
use ptx_instr_tests::fixtures;

use crate::{SAMPLE, kernel};
use generate::{Program, Step};

const SEEDS: u64 = 150;

fn compare(old: &str, new: &str) -> Diff {
    diff::between(&ptx_instr::parse(old).unwrap(), &ptx_instr::parse(new).unwrap())
}

/// `-text` and `+text` for each line that differs.
fn changed_lines(diff: &Diff) -> Vec<String> {
    let lines = diff.items.iter().flat_map(|item| &item.lines).filter(|line| line.status != Status::Unchanged);
    lines.map(|line| format!("{}{}", if line.status == Status::Added { '+' } else { '-' }, line.text)).collect()
}

fn outline(diff: &Diff) -> Vec<(ItemKind, &str, Status)> {
    diff.items.iter().map(|item| (item.kind, &*item.name, item.status)).collect()
}

#[test]
fn names_order_layout_and_debug_information_make_no_difference() {
    for seed in 0..SEEDS {
        let rng = &mut Rng::with_seed(seed);
        let program = Program::new(rng);
        let diff = compare(&program.spell(rng), &program.spell(rng));
        assert_eq!((changed_lines(&diff), diff.unchanged), (vec![], program.functions.len()), "seed {seed}");
    }
}

#[test]
fn one_inserted_instruction_is_one_line() {
    for seed in 0..SEEDS {
        let rng = &mut Rng::with_seed(seed);
        let old = Program::new(rng);
        let mut new = old.clone();
        let steps = &mut new.functions[0];
        let at = rng.usize(3..=steps.len());
        let inserted = generate::instruction(rng, generate::registers(&steps[..at]), generate::registers(steps));
        steps.insert(at, inserted);
        let (old, new) = (old.spell(rng), new.spell(rng));
        for (sign, lines) in [('+', changed_lines(&compare(&old, &new))), ('-', changed_lines(&compare(&new, &old)))] {
            assert!(matches!(&lines[..], [only] if only.starts_with(sign)), "seed {seed}: {lines:#?}");
        }
    }
}

/// The step with one thing changed, which may by chance be to what it was.
fn changed(rng: &mut Rng, step: Step, known: usize, functions: usize) -> Step {
    match step {
        Step::Set { to, value } => Step::Set { to, value: value + 7 },
        Step::Compute { opcode, to, from: [a, b] } => match rng.u8(..4) {
            0 => Step::Compute { opcode: "add.s32", to, from: [a, b] },
            1 => Step::Compute { opcode, to, from: [a, rng.usize(..known)] },
            _ => Step::Compute { opcode, to, from: [b, a] },
        },
        Step::Store { offset, .. } => Step::Store { offset, from: rng.usize(..known) },
        Step::Branch { label, .. } => Step::Branch { on: rng.usize(..known), label },
        Step::Call(_) => Step::Call(rng.usize(..functions)),
        Step::Label(_) => step,
    }
}

#[test]
fn any_real_change_is_a_difference_in_its_function() {
    for seed in 0..SEEDS {
        let rng = &mut Rng::with_seed(seed);
        let old = Program::new(rng);
        let mut new = old.clone();
        while new.functions[0] == old.functions[0] {
            let steps = &mut new.functions[0];
            let at = rng.usize(..steps.len());
            steps[at] = changed(rng, steps[at], generate::registers(&steps[..at]), old.functions.len());
        }
        let diff = compare(&old.spell(rng), &new.spell(rng));
        assert_eq!(outline(&diff), [(ItemKind::Function, "f0", Status::Changed)], "seed {seed}");
        // A call's parameter may be shown with it.
        let lines: Vec<_> = changed_lines(&diff).into_iter().filter(|line| !line.contains(".param")).collect();
        assert_eq!(lines.len(), 2, "seed {seed}: {lines:#?}");
    }
}

#[test]
fn each_part_of_a_module_counts() {
    let base = ".version 8.0 .target sm_80 .address_size 64
        .global .u32 table[] = {1, 2}; .extern .func outside(.param .b32 x);
        .visible .entry k(.param .u32 n, .param .u32 m) .maxntid 64 {
            .reg .pred p; .reg .b32 r<2>; .reg .b64 wide; .local .b8 depot[8];
            ld.param.u32 r0, [n]; cvt.u16.u32 wide, r0;
        one: .pragma \"nounroll\"; { .reg .b32 r1; mov.b32 r1, 0f3F800000; }
        two: @p bra one; @!p bra two; mov.b32 r0, r1; list: .branchtargets one, two;
        }";
    let changes = [
        ("8.0", "8.1"),
        ("sm_80", "sm_86"),
        ("{1, 2}", "{1, 3}"),
        (".b32 x", ".b64 x"),
        (".visible", ".weak"),
        (".entry k", ".entry other"),
        ("64 {", "32 {"),
        (".u32 m", ".u64 m"),
        ("[n]", "[m]"),
        ("[n]", "[n+4]"),
        (".b64 wide", ".b32 wide"),
        ("[8]", "[16]"),
        (".pragma \"nounroll\";", ""),
        ("{ .reg .b32 r1;", "{"),
        ("0f3F800000", "0f3F800001"),
        ("@p bra one", "@p bra two"),
        ("@!p", "@p"),
        ("one, two", "two, one"),
    ];
    for (from, to) in changes {
        let lines = changed_lines(&compare(base, &base.replacen(from, to, 1)));
        assert!(matches!(lines.len(), 1 | 2), "{from} to {to}: {lines:?}");
        assert!(lines.len() == 1 || lines[0][1..] != lines[1][1..], "{from} to {to}: {lines:?}");
    }
}

#[test]
fn a_removed_line_has_the_new_names() {
    let old = kernel(".reg .b32 a, b, c;\nmov.b32 a, 1;\nmov.b32 b, 2;\nmov.b32 c, 3;\nsub.s32 a, a, b;");
    let new = kernel(".reg .b32 c, d;\nmov.b32 c, 1;\nmov.b32 d, 2;\nsub.s32 c, d, c;");
    let diff = compare(&old, &new);
    assert_eq!(changed_lines(&diff), ["-mov.b32 c', 3;", "-sub.s32 c, c, d;", "+sub.s32 c, d, c;"]);
    let lines: Vec<_> = diff.items[0].hunks(1)[0].iter().map(|line| (line.old_line, line.new_line)).collect();
    assert_eq!(lines, [(Some(8), Some(8)), (Some(9), None), (Some(10), None), (None, Some(9))]);
}

#[test]
fn figures_say_what_has_changed() {
    let declared = ".reg .b32 r<2>; .reg .b64 a;";
    let old = kernel(&format!("{declared} ld.global.b32 r0, [a]; ld.global.b32 r1, [a+4];"));
    let new = kernel(&format!("{declared} .local .b8 spill[8]; ld.global.v2.b32 {{r0, r1}}, [a]; bar.sync 0;"));
    let diff = compare(&old, &new);
    let figures: Vec<_> = diff.items[0].figures.iter().map(|it| (&*it.name, it.old, it.new)).collect();
    let expected = [
        ("local bytes", 0, 8),
        ("loads: global, 4 B", 2, 0),
        ("loads: global, 8 B", 0, 1),
        ("barriers: bar.sync", 0, 1),
    ];
    assert_eq!(figures, expected);
}

#[test]
fn a_variable_changes_the_shared_memory_of_a_kernel_with_the_same_code() {
    let old = ".shared .b8 tile[16]; .entry k() { st.shared.u8 [tile], 0; }";
    let diff = compare(old, &old.replace("16", "32"));
    assert_eq!(
        outline(&diff),
        [(ItemKind::Kernel, "k", Status::Changed), (ItemKind::Variable, "tile", Status::Changed)]
    );
    assert_eq!((diff.items[0].figures[0].new, diff.items[0].lines.len(), diff.unchanged), (32, 0, 0));
}

#[test]
fn what_one_module_lacks_is_added_or_removed() {
    let diff = compare(SAMPLE, &SAMPLE.replace("_Z5saxpyifPKfPf", "daxpy"));
    let expected = [(ItemKind::Kernel, "_Z5saxpyifPKfPf", Status::Removed), (ItemKind::Kernel, "daxpy", Status::Added)];
    assert_eq!((outline(&diff), diff.unchanged), (expected.into(), 2));
}

#[test]
fn the_parts_of_names_that_a_compiler_makes_up_are_seen_through() {
    let build = |hash: &str, [first, second]: [&str; 2]| {
        let helper = format!("_ZN{}_INTERNAL_{hash}3cub16_V_300500_SM_{}4stepEv", 10 + hash.len(), 100 * hash.len());
        format!(
            ".global .b8 {first}[1] = {{65}}; .global .b8 {second}[1] = {{66}}; .func {helper}() {{ ret; }}
            .entry k() {{ .reg .b64 a; mov.u64 a, {first}; call {helper}; }}"
        )
    };
    let old = build("1a_k_cu", ["$str", "$str$1"]);
    assert_eq!(outline(&compare(&old, &build("ffe_k_cu", ["$str$1", "$str"]))), []);
    assert_eq!(changed_lines(&compare(&old, &old.replace("a, $str;", "a, $str$1;"))).len(), 2);
}

#[test]
fn a_long_initialiser_shows_only_the_part_that_differs() {
    let table = |last: u32| format!(".const .u32 t[] = {{{}{last}}};", "7, ".repeat(33));
    assert_eq!(changed_lines(&compare(&table(1), &table(2))), ["-{7, 1}", "+{7, 2}"]);
}

#[test]
fn an_unparsed_statement_is_compared_by_its_tokens() {
    let module = |body: &str| ptx_instr::parse_lenient(kernel(body)).0;
    let old = module(".reg .b32 a, b; mov.b32 a, 1; future.op a, b;");
    assert!(diff::between(&old, &module(".reg .b32 x, y; mov.b32 x, 1; future.op  x,/**/y ;")).is_empty());
    let swapped = diff::between(&old, &module(".reg .b32 a, b; mov.b32 a, 1; future.op b, a;"));
    assert_eq!(swapped.items[0].status, Status::Changed);
}

#[test]
#[ignore = "needs the corpus"]
fn each_small_file_of_the_corpus_equals_its_stripped_print() {
    for path in fixtures::files(&fixtures::shared("corpus/generated"), "ptx") {
        let text = std::fs::read(&path).unwrap();
        if text.len() < 30_000 {
            let module = ptx_instr::parse(text).unwrap();
            let mut stripped = module.clone();
            stripped.strip_debug();
            let printed = ptx_instr::parse(ptx_instr::PtxUnparser::to_ptx(&stripped)).unwrap();
            assert_eq!(outline(&diff::between(&module, &printed)), [], "{}", path.display());
        }
    }
}
