//! `ptxtool explain`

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
