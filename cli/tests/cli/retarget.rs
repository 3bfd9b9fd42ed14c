//! `ptxtool retarget`

use crate::desk::{Desk, SAMPLE};

#[test]
fn the_header_is_rewritten_in_place() {
    let desk = Desk::new();
    assert_eq!(desk.run("retarget good.ptx").ok(), SAMPLE.replace(".version 9.5", ".version 7.8"));
    desk.run("retarget good.ptx --target sm_80 --ptx-version lowest -o good.ptx").ok();
    assert_eq!(desk.read("good.ptx"), SAMPLE.replace(".version 9.5", ".version 7.0").replace("sm_90", "sm_80"));
    desk.run("retarget good.ptx --target low").fails(2, "expected an architecture");
}

#[test]
fn a_refusal_writes_nothing_counts_repeats_and_names_a_way_out() {
    let desk = Desk::new();
    let body = "redux.sync.add.u32 r, r, -1;\n".repeat(250);
    let text = format!(".version 8.0\n.target sm_90\n.entry k() {{\n.reg .b32 r;\n{body}}}\n");
    desk.write("k.ptx", &text);
    let run =
        desk.run("retarget k.ptx --target sm_75 -o k.ptx").fails(1, "it can have `--target sm_80 --ptx-version 8.0`");
    assert_eq!(run.err.matches("needs `.target sm_80`").count(), 1, "{}", run.err);
    assert!(run.err.contains("250"), "{}", run.err);
    assert_eq!((desk.read("k.ptx"), run.out), (text, String::new()));

    desk.run("retarget k.ptx --target sm_100").fails(1, "it can have `--target sm_100 --ptx-version 8.6`");
    desk.run("retarget k.ptx --ptx-version 7.2").fails(1, "it can have `--target sm_80 --ptx-version 7.2`");
    assert_eq!(desk.run("retarget bad.ptx").fails(1, "`.s23`").out, "");
}

#[test]
fn the_lowest_target_stops_at_sm_70_and_a_named_one_below_it_gets_a_warning() {
    let text = ".version 9.0 .target sm_90 .entry k() { .reg .u32 x; .shared .u32 s; ld.volatile.shared.u32 x, [s]; }";
    assert_eq!(Desk::new().pipe(text, "retarget - --target lowest").ok(), text.replace("sm_90", "sm_70"));
    let run = Desk::new().pipe(text, "retarget - --target sm_61").fails(0, "can deadlock");
    assert_eq!(run.out, text.replace("sm_90", "sm_61"));
}

#[test]
fn a_change_of_arithmetic_gets_a_warning() {
    let text = ".version 2.3 .target sm_13 .entry k { .reg .f32 x; add.f32 x, x, x; }";
    let run = Desk::new().pipe(text, "retarget - --target sm_20").fails(0, "flush subnormal");
    assert_eq!(run.out, text.replace("sm_13", "sm_20"));
}
