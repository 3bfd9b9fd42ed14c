//! What each command gives.

use std::fs;

use crate::desk::{Desk, INVALID, SAMPLE, assert_has};

#[test]
fn roundtrip_reports_each_file_in_order_and_in_total() {
    let desk = Desk::new();
    (0..30).for_each(|index| desk.write(&format!("many/{index:02}.ptx"), SAMPLE.repeat(1 + 5 * (index % 2))));
    desk.write("many/notes.txt", "not PTX");
    let run = desk.pipe(SAMPLE, "roundtrip many bad.ptx -").fails(1, "--> bad.ptx:6:6");
    let names: Vec<_> =
        run.out.lines().map(|line| line.split_whitespace().nth(1).unwrap().replace('\\', "/")).collect();
    assert!(names[..30].iter().enumerate().all(|(index, name)| *name == format!("many/{index:02}.ptx")));
    assert_has(&run.out, &["FAIL bad.ptx", "ok <stdin> (", "roundtrip: 31 passed, 1 failed"]);
}

#[test]
fn print_regenerates_the_text_and_emit_gives_the_same() {
    let desk = Desk::new();
    let printed = desk.run("roundtrip --print good.ptx").ok();
    assert!(
        printed.starts_with(".version 9.5\n")
            && printed.contains("\n    ld.param.u32 %r2, [")
            && !printed.contains("//")
    );
    assert_eq!(desk.pipe(&desk.run("ast --format json good.ptx").ok(), "emit -").ok(), printed);
    desk.run("emit good.ptx").fails(1, "not the JSON");
    desk.pipe(&format!("{{\"items\":{}", "[".repeat(100_000)), "emit -").fails(1, "nests more than");
}

#[test]
fn check_gives_each_diagnostic_in_each_format() {
    let desk = Desk::new();
    assert_eq!(desk.run("check good.ptx").ok(), "1 file checked, 0 with errors\n");
    desk.run("check bad.ptx").fails(1, "6 |   add.s23 r, r, r;").fails(1, "`x` is not declared");
    let short = desk.run("check --format short --syntax-only bad.ptx").err;
    assert_eq!(short, "bad.ptx:6:6: error[modifiers]: `add` has no modifier `.s23` (did you mean `.s32`?)\n");
    let json = desk.run("check --format json bad.ptx good.ptx");
    let diagnostics: Vec<serde_json::Value> =
        json.out.lines().map(|line| serde_json::from_str(line).unwrap()).collect();
    assert_eq!(
        (json.code, diagnostics.len(), &diagnostics[1]["code"], &diagnostics[1]["location"]["column"]),
        (1, 2, &"undeclared".into(), &17.into())
    );
}

#[test]
fn check_says_what_prevents_another_header() {
    let desk = Desk::new();
    desk.run("check --target sm_30 --ptx-version 6.0 good.ptx").ok();
    desk.run("check --target sm_20 good.ptx").fails(1, "needs `.target sm_30` or later; the one asked for is `sm_20`");
    desk.run("check --target sm_50 --ptx-version 5.0 good.ptx").fails(1, "needs `.version 6.0` or later");
    desk.run("check --target hopper good.ptx").fails(2, "such as `sm_90`");
}

#[test]
fn fmt_prints_checks_and_writes() {
    let desk = Desk::new();
    let (formatted, difference) = (desk.run("fmt good.ptx").ok(), desk.run("fmt --check good.ptx"));
    assert!(difference.code == 1 && difference.out.contains("\n+    ret;\n") && desk.read("good.ptx") == SAMPLE);
    desk.run("fmt --write .").fails(1, "bad.ptx:6:6");
    assert_eq!([desk.read("good.ptx"), desk.read("bad.ptx")], [&*formatted, INVALID]);
    assert_eq!(desk.run("fmt --check good.ptx").ok(), "");
    assert_eq!(fs::read_dir(desk.path(".")).unwrap().count(), 2);
}

#[test]
fn info_describes_each_kernel() {
    let desk = Desk::new();
    let lines = [
        "needs .version 6.0, .target sm_30",
        "kernel saxpy(int, float, float const*, float*)",
        "16 8 8 .u64 _Z9block_sum",
    ];
    assert_has(&desk.run("info good.ptx").ok(), &lines);
    assert_has(&desk.run("info good.ptx").ok(), &["launch bounds .maxntid 256", "shared memory 32 bytes", "ld 6 ████"]);
    let json: serde_json::Value = serde_json::from_str(&desk.run("info --json good.ptx").ok()).unwrap();
    let kernel = &json["kernels"][1];
    assert_eq!(
        (&kernel["parameters"][1]["offset"], &kernel["mix"]["call"], &kernel["shared_bytes"]),
        (&8.into(), &2.into(), &32.into())
    );
}

#[test]
fn a_table_cuts_a_long_cell() {
    let text = format!(".entry k(.param .b8 a{}) {{}}", "[1]".repeat(30_000));
    assert!(Desk::new().pipe(&text, "info -").ok().lines().all(|line| line.len() < 1000));
}

#[test]
fn ast_shows_forms_and_fields() {
    let (desk, text) = (Desk::new(), ".file 1 \"\x1B[2J\"\n.entry k() { @p fma.rn.f32 d, a, b, 1.0; }");
    assert_has(
        &desk.pipe(text, "ast --format compact -").ok(),
        &["File index=1 path=\u{FFFD}[2J", "FmaF32 guard=@p rnd=.rn d=d a=a b=b c=1.0"],
    );
    assert_has(&desk.pipe(text, "ast -").ok(), &["Kernel", "└─ FmaF32", "├─ rnd: .rn"]);
}

#[test]
fn extract_and_strip_make_smaller_modules() {
    let desk = Desk::new();
    let sum = desk.run("extract good.ptx --kernel block_sum").ok();
    assert!(sum.contains("_Z8warp_sumf(") && !sum.contains("saxpy"));
    assert_eq!(desk.run("extract good.ptx --kernel _Z9block_sumPKfcPf").ok(), sum);
    assert!(!desk.run("extract good.ptx --kernel saxpy(int,float,floatconst*,float*)").ok().contains("warp_sum"));
    desk.run("extract good.ptx --kernel daxpy").fails(1, "it has:\n  _Z5saxpy");
    let debug =
        ".target sm_90, debug // c\n.file 1 \"a\"\n.entry k() { { .loc 1 2 3\nret; } }\n.section .debug_info { .b8 1 }";
    assert_eq!(desk.pipe(debug, "strip -").ok(), ".target sm_90\n\n.entry k()\n{\n    {\n        ret;\n    }\n}\n");
}

#[test]
fn extract_passes_on_the_diagnostics_of_its_input_however_many() {
    let kernel = |name| format!(".entry {name}() {{ .reg .b32 r;\n{}}}\n", "add.s32 r, r, missing;\n".repeat(150));
    let input = format!(".version 9.0\n.target sm_90\n{}{}", kernel("first"), kernel("second"));
    let extracted = Desk::new().pipe(&input, "extract - --kernel second").ok();
    assert_eq!(extracted.matches("missing").count(), 150);
    assert!(!extracted.contains("first"));
}

#[test]
fn completions_know_the_commands() {
    assert!(Desk::new().run("completions bash").ok().contains("roundtrip"));
}

#[test]
fn strip_removes_dead_code_on_request_and_what_only_debug_information_named() {
    let desk = Desk::new();
    let body = ".reg .b32 x; .loc 1 2 3\n mov.u32 x, 111; mov.u32 x, 222; st.global.u32 [0], x;";
    let debug = ".section .debug_info { .b64 unused }";
    let text = format!(".version 9.0\n.target sm_90\n.func unused() {{ ret; }}\n.entry k() {{ {body} }}\n{debug}\n");
    let left_by = |command| {
        let left = desk.pipe(&text, command).ok();
        ["unused", "111", "222", ".loc"].map(|word| left.contains(word))
    };
    assert_eq!(left_by("strip -"), [true, true, true, false]);
    assert_eq!(left_by("strip --dead-code -"), [false, false, true, false]);
    desk.run("strip --dead-code bad.ptx").fails(1, "bad.ptx:6:6");
}

#[test]
fn strip_keeps_what_the_host_can_look_up_unless_told_otherwise() {
    let desk = Desk::new();
    let text = ".version 9.0\n.target sm_90\n.global .u32 build_id = 42;\n.entry k() { ret; }\n";
    assert!(desk.pipe(text, "strip --dead-code -").ok().contains("build_id"));
    assert!(!desk.pipe(text, "strip --dead-code --unused-variables -").ok().contains("build_id"));
    desk.run("strip --unused-variables good.ptx").fails(2, "--dead-code");
}

#[test]
fn strip_goes_on_past_a_statement_that_it_does_not_know() {
    let desk = Desk::new();
    let body = ".reg .b32 x; .loc 1 2 3\nmov.u32 x, 1; // c\nfuture.b32   x;\n";
    desk.write("new.ptx", format!(".version 9.0\n.target sm_90\n.future 1;\n.entry k() {{ {body} }}\n"));
    for command in ["strip", "strip --dead-code"] {
        let run = desk.run(&format!("{command} new.ptx")).fails(1, "warning: new.ptx:6:1: ");
        let kept = [".future 1;", "future.b32   x;", "mov", ".loc", "// c"].map(|text| run.out.contains(text));
        assert_eq!(kept, [true, true, true, false, false]);
        run.fails(1, "went on past 2 statements");
    }
    desk.run("strip new.ptx -o out.ptx").fails(1, "warning");
    assert_eq!(desk.read("out.ptx"), desk.run("strip new.ptx").out);
    desk.run("strip new.ptx -o good.ptx").fails(1, "will not replace good.ptx, since the input has errors");
    assert_eq!(desk.read("good.ptx"), SAMPLE);
}

#[test]
fn what_is_no_ptx_at_all_is_still_an_error() {
    for text in ["", "hello, world", "__global__ void k() {}"] {
        let run = Desk::new().pipe(text, "strip -").fails(1, "error");
        assert!(run.out.is_empty() && !run.err.contains("warning"), "{}", run.err);
    }
}

#[test]
fn the_readable_format_is_called_human_and_is_the_default() {
    let desk = Desk::new();
    desk.write("other.ptx", SAMPLE.replace("ret;", "trap;"));
    for command in ["check good.ptx", "info good.ptx", "grep ld good.ptx", "diff good.ptx other.ptx"] {
        let (named, default) = (desk.run(&format!("{command} --format human")), desk.run(command));
        assert!(!named.out.is_empty() && named.out == default.out, "{command}");
    }
}
