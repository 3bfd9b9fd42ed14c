//! Rust's `asm!`.

use ptx_instr::asm;

use super::{all_warnings, for_target, outcome};

pub(super) const EVERY_OPERAND: &str = r##"// é
unsafe fn f<'a>(x: &'a u32) {
    core::arch::asm!(
        "{{ .reg .b32 $t; mov.u32 $t, %laneid; \
            add.u32 {}, $t, {step};",
        r#"cvt.u64.u32 {wide}, {1};"#,
        concat!("not.b", 32, " {0:r}, ", stringify!(1), "; }}"),
        out(reg32) a, in(reg32) g::<A, B>(), wide = out(reg64) _, step = const 4,
        options(pure, nomem),
    );
}"##;

#[track_caller]
fn assert_outcome(source: &str, faults: &str, checked: usize, skipped: &[&str]) {
    let report = asm::check_rust(source, all_warnings());
    assert_eq!(outcome(source, &report), (faults.into(), checked, skipped.to_vec()), "{source}");
}

#[test]
fn operands_are_found_by_position_number_and_name() {
    assert_outcome(EVERY_OPERAND, "", 1, &[]);
    let narrow = EVERY_OPERAND.replace("reg64", "reg16");
    for source in [narrow.clone(), format!("\u{FEFF}{}", narrow.replace('\n', "\r\n"))] {
        assert_outcome(&source, "type {wide}", 1, &[]);
    }
    assert_outcome(r#"asm!("not.b32 {}, {};", out(reg32) x)"#, "operands {}", 1, &[]);
}

#[test]
fn advice_is_in_the_terms_of_rust() {
    let report = asm::check_rust(r#"asm!("not.b32 {0}, {0};", out(reg32) x)"#, all_warnings());
    assert_eq!(report.faults[0].message(), "the output `{0}` is read before it is surely written");
    assert_eq!(report.faults[0].help(), Some("make it `inout`, or check the operand's number"));
}

#[test]
fn options_and_directions_decide_the_warnings() {
    let clock = r#"asm!("mov.u32 {}, %clock;", out(reg32) x, options(nostack))"#;
    assert_outcome(clock, "", 1, &[]);
    assert_outcome(&clock.replace("nostack", "pure, nomem"), "missing-volatile mov.u32", 1, &[]);
    let twice = r#"asm!("not.b32 {0}, {1}; xor.b32 {0}, {0}, {1};", lateout(reg32) x, in(reg32) y)"#;
    assert_outcome(twice, "early-clobber {0}", 1, &[]);
    assert_outcome(&twice.replace("lateout", "out"), "", 1, &[]);
}

#[test]
fn what_is_unknown_or_foreign_is_skipped() {
    for foreign in [r#"asm!("mov {}, 1;", out(reg) x)"#, r#"asm!("cpuid", out("eax") x)"#, r#"asm!("nop")"#] {
        assert_outcome(foreign, "", 0, &[foreign]);
    }
    assert_outcome(r#"asm!(concat!("not.", $ty, " {0}, {0};"), inout(reg32) x)"#, "", 0, &["$ty"]);
    assert_outcome(r#"asm!("not.b32 {0}, {0};", inout($class) x)"#, "", 0, &["($class)"]);
    assert_outcome(r#"fn f() { asm!("trap;")"#, "", 0, &["asm!"]);
    assert_outcome(r#"/* asm!("trap") */ let s = "asm!(1)"; plasm!("trap");"#, "", 0, &[]);
}

#[test]
fn code_for_one_target_feature_is_not_held_against_a_target() {
    let function = r#"fn f() { asm!("redux.sync.add.s32 {0}, {0}, -1;", inout(reg32) x); }"#;
    let source = format!("#[cfg(target_feature = \"sm_80\")]\n{function}\n{function}");
    let report = asm::check_rust(&source, for_target("sm_75"));
    assert_eq!((report.faults.len(), report.faults[0].location().line()), (1, 3));
    assert_eq!(report.not_held_against_target[0].location().line(), 2);
}
