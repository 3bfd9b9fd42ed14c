//! `ptxtool explain`

use ptx_instr::view::Pattern;
use ptx_instr::{Inst, InstructionSet};

use crate::desk::{Desk, assert_has};

fn explain(words: &str) -> String {
    Desk::new().run(&format!("explain {words}")).ok()
}

#[test]
fn many_forms_get_a_line_each_and_one_is_shown_in_full() {
    let mma = explain("mma");
    assert!(mma.lines().count() < 60, "{mma}");
    assert_has(&mma, &["MmaInt8 6.5 sm_75 mma.sync.aligned.shape", "example: mma.sync", "effects: synchronizes"]);
    let lines = [
        "fma.rnd{.ftz}.f32x2 d, a, b, c;",
        "ptx_instr::isa::fma::FmaF32x2",
        "from .version 8.6, .target sm_100",
        "rnd Rnd .rn .rz",
    ];
    assert_has(&explain("fma --all"), &lines);
    assert_has(&explain("FmaF32x2"), &lines);
    assert_has(&explain("cp.async"), &["See also: cp.async.bulk, "]);
}

#[test]
fn modifiers_choose_the_forms_and_the_example() {
    let lines = [
        "example: mma.sync.aligned.m16n8k16.row.col.f32.bf16.bf16.f32 {%d0, %d1, %d2, %d3}, {%a0,",
        "b Operand {%b0, %b1} read a vector of 2 `.bf16x2` values",
    ];
    assert_has(&explain("MmaBf16M16n8k16"), &lines);
    assert_has(&explain("mma.m16n8k16.bf16"), &lines);
    assert_has(&explain("cvt.f32.s16"), &["example: cvt.rn.f32.s16 %d, %a;"]);
    assert_has(&explain("ld.v4.global.f32"), &["effects: loads 16 bytes from .global at `a`"]);
    Desk::new().run("explain mul.wide.u64").fails(1, "no valid `mul` has `.wide.u64`");
}

#[test]
fn a_statement_is_taken_apart() {
    let lines = [
        "rnd Rnd .rz",
        "ftz bool false",
        "sat bool true",
        "d Operand x written a `.f32` register",
        "c Operand 1.0 read a `.f32` register or constant",
        "effects: none besides its results",
    ];
    assert_has(&explain("fma.f32.rz.sat x, y, z, 1.0"), &lines);
    assert_has(&Desk::new().pipe("\u{FEFF}\tfma.f32.rz.sat x, y, z, 1.0 // c\r\n", "explain -").ok(), &lines);
    assert_has(&explain("mov.u32 x, %clusterid.x"), &["from .version 7.8, .target sm_90"]);
}

#[test]
fn a_statement_is_checked() {
    let desk = Desk::new();
    desk.run("explain fma.f32 a, b, c, d;").fails(1, "lacks a modifier");
    assert_eq!(desk.run("explain mul.wide.u64 a, b, c").fails(1, "<statement>:1:4").out, "");
    desk.run("explain --target sm_75 redux.sync.add.u32 a, b, c").fails(1, "needs `.target sm_80`");
    desk.run("explain --ptx-version 7.0 elect.sync a|p, c").fails(1, "needs `.version 8.0`");
    desk.run("explain add.s32 %rd1, %r1, 1").fails(0, "warning[type]");
}

#[test]
fn other_words_are_looked_up() {
    assert_has(
        &explain("%laneid"),
        &["%laneid: a read-only special register, with the type `.u32`", "from .version 1.3"],
    );
    assert_has(&explain("tid.y"), &["The thread's index", "example: mov.u32 %d, %tid.y;"]);
    assert_has(&explain("%envreg17"), &["One of 32 values"]);
    assert_has(&explain("%clock64"), &["It can change between two reads."]);
    assert_has(&explain(".maxclusterrank"), &["example, which needs .version 7.8, .target sm_90:"]);
    assert!(explain("undeclared").contains("undeclared"));
    let desk = Desk::new();
    for (typo, meant) in
        [("fmaa", "fma"), ("%lane_id", "%laneid"), (".maxtid", ".maxntid"), ("redeclare", "redeclared")]
    {
        desk.run(&format!("explain {typo}")).fails(1, &format!("did you mean `{meant}`?"));
    }
}

#[test]
fn the_glossary_has_every_word_and_valid_examples() {
    let glossary = include_str!("../../src/commands/explain/glossary.txt");
    let registers = include_str!("../../../runtime/src/vocabulary/special.rs");
    let directives = include_str!("../../../runtime/src/ast/function.rs");
    let known: Vec<_> = glossary.split("\n\n").flat_map(|entry| entry.lines().next().unwrap().split(' ')).collect();
    for word in registers
        .split('"')
        .filter(|it| it.starts_with('%'))
        .chain(directives.split('"').filter(|it| it.starts_with('.') && !it.contains(' ')))
    {
        assert!(known.contains(&word) || known.contains(&&*format!("{word}0")), "{word}");
    }
    for entry in glossary.split("\n\n").filter(|entry| entry.starts_with('.')) {
        let example: String = entry.split_inclusive('\n').filter(|line| line.starts_with(' ')).collect();
        let mut options = ptx_instr::check::Options::default();
        options.version = "9.5".parse().ok();
        options.target = "sm_90".parse().ok();
        let diagnostics = ptx_instr::parse(&example).unwrap().check_with(options);
        assert!(!example.is_empty() && diagnostics.is_empty(), "{entry}\n{diagnostics}");
    }
}

#[test]
fn an_instruction_is_summed_up_first() {
    let fma = "fma: Multiplies two floating-point numbers and adds a third, rounding only once.\n\n";
    for words in ["fma", "FmaF64", "fma.rn.f32 a, b, c, d"] {
        assert!(explain(words).starts_with(fma), "{words}");
    }
    for form in Inst::forms() {
        let summary = ptx_instr::summary_of(form).unwrap_or_default();
        assert!(summary.starts_with(char::is_uppercase) && summary.ends_with('.'), "{}: {summary}", form.name());
    }
}

#[test]
fn a_modifier_has_its_meaning_and_its_instructions() {
    for word in [".ftz", "ftz"] {
        assert_has(&explain(word), &[".ftz: a modifier", "Flushes to zero", "of: abs, add, cos,"]);
    }
    assert_has(&explain(".global"), &[".global: a directive", ".global: a modifier"]);
    assert_has(&explain(".e4m3x2"), &["A type that packs 2 floating-point numbers into 16 bits."]);
    assert_has(&explain(".m16n8k32"), &["The shape of a matrix product: A is 16 × 32, B is 32 × 8,", "of: mma"]);
    Desk::new().run("explain .rnd").fails(1, "did you mean `.rn`?");
}

#[test]
fn each_described_modifier_exists_and_is_described_once() {
    let entries = include_str!("../../src/commands/explain/modifiers.txt").split("\n\n");
    let mut names: Vec<_> = entries.flat_map(|entry| entry.lines().next().unwrap().split(' ')).collect();
    for name in &names {
        assert!(name.parse::<Pattern>().unwrap().check(Inst::forms()).is_ok(), "{name}");
    }
    names.sort_unstable();
    assert_eq!(names.windows(2).find(|pair| pair[0] == pair[1]), None);
}

#[test]
fn a_target_has_its_gpus_and_its_new_instructions() {
    let lines = [
        "sm_90a: a target of the Hopper generation",
        "from .version 8.0",
        "instructions that sm_90 lacks: setmaxnreg,",
    ];
    let hopper = explain("compute_90a");
    assert_has(&hopper, &lines);
    assert!(hopper.contains("  runs on: sm_90\n") && hopper.contains("wgmma.mma_async"), "{hopper}");
    let family = explain("sm_103f");
    assert!(
        family.contains("tcgen05.mma,") && !family.contains("wgmma") && !family.contains("tcgen05.shift"),
        "{family}"
    );
    assert_has(
        &explain("sm_75"),
        &["runs on: sm_75, sm_80,", "instructions that sm_72 lacks: ldmatrix, movmatrix, tanh"],
    );
    Desk::new().run("explain sm_80a").fails(1, "no target is named `sm_80a`; did you mean `sm_80`?");
}
