//! `--spec`

use crate::desk::{Desk, assert_has};

const MODULE: &str = include_str!("../../../samples/next/module.ptx");

fn desk() -> Desk {
    let desk = Desk::new();
    desk.write("next.ptx", MODULE);
    desk.write("spec/cvt.txt", include_str!("../../../samples/next/spec/cvt.txt"));
    desk.write("spec/gather.txt", include_str!("../../../samples/next/spec/gather.txt"));
    desk.write("spec/memory/ld.txt", include_str!("../../../samples/next/spec/ld.txt"));
    desk.write("spec/.hidden", "not a block");
    desk
}

#[test]
fn every_command_takes_the_next_release() {
    let desk = desk();
    desk.run("roundtrip next.ptx").fails(1, "unknown opcode `gather`");
    assert_has(&desk.run("roundtrip --spec spec next.ptx good.ptx").ok(), &["roundtrip: 2 passed, 0 failed"]);
    desk.run("--spec spec/cvt.txt check next.ptx --spec spec/gather.txt --spec spec/memory").ok();
    let statements =
        ["cvt.rn.e3m4x2.f16x2 packed, pair;", "cvt.rn.f16x2.e3m4x2 pair, packed;", "ld.global.L2::512B.b32"];
    for command in ["fmt", "strip", "extract --kernel next", "roundtrip --print"] {
        assert_has(&desk.run(&format!("{command} --spec spec next.ptx")).ok(), &statements);
    }
    assert_has(&desk.run("info --spec spec next.ptx").ok(), &["needs .version 9.6, .target sm_130"]);
    let json = desk.run("ast --format json --spec spec next.ptx").ok();
    assert_has(&desk.pipe(&json, "emit --spec spec -").ok(), &statements);
    desk.pipe(&json, "emit -").fails(1, "Ld");
    assert_has(&desk.run("explain --spec spec gather").ok(), &["GatherPlain, from the spec", "itype Itype .u16 .u32"]);
    assert_has(&desk.run("explain --spec spec gather.b32.u32 x, [y], z").ok(), &["d Operand x written (inferred)"]);
}

#[test]
fn the_new_release_is_checked() {
    let desk = desk();
    desk.run("check --spec spec --ptx-version 9.0 next.ptx").fails(1, "needs `.version 9.6`");
    desk.write("wrong.ptx", MODULE.replace("512B.b32 index", "512B.b32 packed"));
    desk.run("check --spec spec wrong.ptx").fails(1, "`d` must be a `.b32` or wider register");
}

#[test]
fn an_invalid_spec_stops_the_run_at_its_line_and_a_suspect_one_does_not() {
    let desk = desk();
    desk.write("invalid.txt", "sqr.f32 d, a;\r\nsqr.mode.f64 d, a;\r\n");
    let run = desk.run("check --spec invalid.txt good.ptx").fails(1, "invalid.txt:2:5");
    assert!(run.err.contains("add `.mode = { .. };`") && run.out.is_empty(), "{}", run.err);
    desk.write("suspect.txt", "sqr.f32 d, a;\n.unused = { .a, .b };\n");
    desk.run("check --spec suspect.txt good.ptx").fails(0, "warning[spec]");
}

#[test]
fn a_spec_that_is_missing_or_too_large_is_refused() {
    let desk = desk();
    desk.run("check --spec nowhere good.ptx").fails(2, "cannot read the spec nowhere");
    std::fs::create_dir(desk.path("empty")).unwrap();
    desk.run("check --spec empty good.ptx").fails(2, "this folder has no file");
    desk.write("large.txt", "sqr.f32 d, a;\n".repeat(100_000));
    desk.run("check --spec large.txt good.ptx").fails(1, "65536");
}

#[test]
fn no_result_replaces_the_spec() {
    let desk = desk();
    let before = desk.read("spec/cvt.txt");
    desk.run("fmt --spec spec next.ptx -o spec/cvt.txt").fails(2, "will not write");
    assert_eq!(desk.read("spec/cvt.txt"), before);
}

#[test]
fn info_shows_a_target_that_is_too_new() {
    assert_has(&Desk::new().pipe(".version 9.0\n.target sm_100b\n", "info -").ok(), &["target sm_100b"]);
}

#[test]
fn files_that_powershell_saved_as_utf_16_read_like_the_clean_ones() {
    let desk = Desk::new();
    let save = |name: &str, text: &str| {
        let text = format!("\u{FEFF}{}", text.replace('\n', "\r\n"));
        desk.write(name, text.encode_utf16().flat_map(u16::to_le_bytes).collect::<Vec<_>>());
    };
    save("gather.txt", "gather.type d, [a];\n.type = { .b32, .b64 };\n");
    desk.pipe(".entry k() { gather.b32 x, [y]; }", "roundtrip - --spec gather.txt").ok();
    save("tree.json", &desk.run("ast good.ptx --format json").ok());
    assert_eq!(desk.run("emit tree.json").ok(), desk.run("roundtrip --print good.ptx").ok());
}
