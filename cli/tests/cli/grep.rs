//! `ptxtool grep`

use serde_json::{Value, json};

use crate::desk::{Desk, assert_has};

const MODULE: &str = ".version 8.0
.target sm_90
.file 1 \"k.cu\"
.func spill() { .reg .b32 r; st.local.b32 [r], r; }
.func unused() { bar.sync 0; }
.entry wide() { .reg .b32 r<2>;
.loc 1 4 1
ld.global.v2.b32 {r0, r1}, [r0];
ld.volatile.global.v2.b32 {r0, r1}, [r0];
}
.entry wide_too() { call spill; call spill; }
";

fn desk() -> Desk {
    let desk = Desk::new();
    desk.write("k.ptx", MODULE);
    desk
}

#[test]
fn a_match_has_its_file_kernel_and_source_line() {
    let desk = desk();
    let expected = "k.ptx:9: wide: ld.volatile.global.v2.b32 {r0, r1}, [r0];  // k.cu:4\n";
    assert_eq!(desk.run("grep ld.global.volatile k.ptx good.ptx").ok(), expected);
    let record: Value = serde_json::from_str(&desk.run("grep st.local k.ptx --format json").ok()).unwrap();
    let expected = json!({
        "file": "k.ptx", "line": 4, "function": "spill", "is_kernel": false,
        "instruction": "st.local.b32 [r], r;", "source": null,
    });
    assert_eq!(record, expected);
    let nothing = desk.run("grep .f64 k.ptx");
    assert_eq!((nothing.code, &*nothing.out, &*nothing.err), (1, "", ""));
}

#[test]
fn a_kernel_counts_with_what_it_calls() {
    let desk = desk();
    assert_eq!(desk.run("grep -c st k.ptx").ok(), "0  k.ptx  wide\n1  k.ptx  wide_too\n");
    assert_has(&desk.run("grep -c bar k.ptx").ok(), &["1 k.ptx unused (a function that no kernel calls)"]);
    assert_has(&desk.run("grep st k.ptx --kernel too").ok(), &["k.ptx:4: spill:"]);
    assert_eq!(desk.run("grep st k.ptx --kernel wide").code, 1);
}

#[test]
fn an_expectation_holds_or_says_where_it_fails() {
    let desk = desk();
    assert_has(&desk.run("grep ld.global.v2 k.ptx --kernel wide --at-least 2").ok(), &["ok: at least 2"]);
    desk.run("grep ld.global.v2 k.ptx --kernel wide --at-least 3").fails(1, "k.ptx: wide has 2");
    desk.run("grep ld.global.v2 k.ptx --at-least 1").fails(1, "1 of 2 kernels fell short:\n  k.ptx: wide_too has 0");
    assert_has(&desk.run("grep st.local k.ptx --kernel wide --none").ok(), &["ok: no `st.local` in 1 function"]);
    let run = desk.run("grep st.local k.ptx --kernel wide_too --none").fails(1, "expected no `st.local`, but found 1");
    assert_has(&run.out, &["k.ptx:4: spill:"]);
    desk.run("grep bar k.ptx --none").fails(1, "found 1");
}

#[test]
fn an_expectation_never_holds_for_want_of_something_to_look_at() {
    let desk = desk();
    desk.write("header.ptx", ".version 8.0\n.target sm_90\n");
    desk.write("future.ptx", MODULE.replace("st.local", "st.future.local"));
    desk.write("none/readme", "");
    desk.write("no-ptx.fatbin", include_bytes!("../../../tests/fixtures/binaries/no-ptx.fatbin"));
    let cases = [
        ("st.lcoal k.ptx --none", 2, "did you mean `.local`?"),
        ("st.local k.ptx --none --kernel narrow", 1, "has no kernel `narrow`"),
        ("st.local k.ptx --at-least 0", 2, "--at-least"),
        ("st.local header.ptx --none", 1, "no code"),
        ("st.local header.ptx --at-least 1", 1, "no kernel"),
        ("st.local future.ptx --none", 1, "could not be read"),
        ("st.local none --none", 2, "none"),
        ("st.local no-ptx.fatbin --none", 1, "no PTX"),
        ("st.local k.ptx --none --arch sm_80", 1, "sm_80"),
        (".f64 k.ptx missing.ptx --none", 2, "missing.ptx"),
    ];
    for (arguments, code, message) in cases {
        assert_eq!(desk.run(&format!("grep {arguments}")).fails(code, message).out, "", "{arguments}");
    }
}
