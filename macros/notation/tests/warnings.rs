//! What is suspect in a block, and what only looks so.

use ptx_instr_notation::compile_text;

/// For each warning, the rest of the text from its place on.
#[track_caller]
fn places(text: &str) -> Vec<&str> {
    let compiled = compile_text(text);
    assert!(!compiled.has_errors(), "{:?}", compiled.diagnostics);
    assert!(compiled.diagnostics.iter().all(|warning| warning.help.is_some()));
    compiled.diagnostics.iter().map(|warning| &text[warning.location.start as usize..]).collect()
}

#[test]
fn a_missing_comma() {
    assert_eq!(places("foo.t d; bar.t d; .t = { .u16 .u32 }"), [".u32 }"]);
    assert_eq!(places("foo.t d; .t = { .shared{::cta}\n.global }"), [".global }"]);
    assert!(places("foo.t d; .t = { .relaxed.sys, .weak }").is_empty());
}

#[test]
fn a_duplicate_member() {
    assert_eq!(places("foo.t d; bar.t d; .t = { .a, .b, .a }"), ["a }"]);
    assert_eq!(places("foo.t d; .t = { .shared{::cta}, .shared::cta }"), ["shared::cta }"]);
}

#[test]
fn a_near_miss_among_types() {
    let text = "foo.t.u d; .t = .u = { .f32, .f46 }";
    assert_eq!(places(text), ["f46 }"]);
    assert!(compile_text(text).diagnostics[0].help.as_ref().unwrap().starts_with("did you mean `.f64`?"));
    assert!(places("foo.t d; .t = { .f32, .f46 } #![type(.f46, 46, float)]").is_empty());
    assert!(places("foo.t d; .t = { .b0, .b2, .b3, .b1 }").is_empty());
}

#[test]
fn an_unused_set() {
    assert_eq!(places("foo d; .t = { .a }"), ["t = { .a }"]);
}

#[test]
fn a_heading_that_is_read_as_a_form() {
    assert_eq!(places("Integer type\nfoo.u32 d;").len(), 1);
}

#[test]
fn an_unreachable_form() {
    let pairs = [
        ("foo.type d, a;", "foo.f32 x, y;"),
        ("foo.f32 d;", "foo.f32 d;"),
        ("foo{.sat}.f32 d;", "foo.f32 d;"),
        ("foo{.sat}.f32 d{, a};", "foo.sat.f32 d;"),
        ("foo.type d, a;", "foo.f32 d, 16;"),
    ];
    for (first, second) in pairs {
        assert_eq!(places(&format!("{first} {second}")), [second]);
    }
}

#[test]
fn a_line_that_only_renames_an_operand_is_suspect_if_it_has_facts() {
    assert!(places("mov.b32 d, a; mov.b32 d, sreg; mov.b32 d, avar+imm;").is_empty());
    assert_eq!(places("mov.b32 d, a; #[requires(9.0)] mov.b32 d, sreg;"), ["mov.b32 d, sreg;"]);
}

#[test]
fn a_reachable_form() {
    let blocks = [
        "foo.f32 d, a; foo.type d, a;",
        "cvt.rn.f16x2.e3m4x2 d, a; cvt.rn.e3m4x2.f16x2 d, a;",
        "foo.sat.f32 d; foo{.sat}.f32 d;",
        "foo{.rnd.type} d; foo.rn d;",
        "foo d, a; foo d, [a];",
        "foo d, 16; foo d, a;",
        "foo d, a; foo d, {-}a;",
        "#[operands(a: imm)] foo d, a; foo d, b;",
    ];
    for block in blocks {
        assert!(places(block).is_empty(), "{block}");
    }
}
