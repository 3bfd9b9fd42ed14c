//! One mistake gets one message, which names it, and whose advice is true.

use ptx_instr::diagnostic::Diagnostic;
use ptx_instr::lazy::LazyModule;
use ptx_instr::{Inst, Spanned};
use ptx_instr_runtime::__internal::tokens;
use ptx_instr_tests::fixtures::{self, host};

use crate::SAMPLE;

/// As `ptxtool check` finds them.
fn faults(text: &str) -> Vec<Diagnostic> {
    LazyModule::<Inst>::new(text).check_with(Default::default()).to_vec()
}

/// The only fault of `text`, as the text that it points at, its message and its help.
#[track_caller]
fn only_fault(text: &str) -> String {
    let faults = faults(text);
    let [fault] = &faults[..] else {
        panic!("{text}\n{:#?}", faults.iter().map(Diagnostic::message).collect::<Vec<_>>())
    };
    let help = fault.help().map(|help| format!(" | {help}")).unwrap_or_default();
    format!("{} | {}{help}", &text[fault.span().range()], fault.message())
}

/// Each line is a header and a statement, or a module's items. `⏎` stands for a line break.
const MISTAKES: &str = "\
9.0 sm_90 atom.local.add.u32 %r1, [lvar], 1;
9.0 sm_90 selp.f16 %h1, %h2, %h3, %p1;
9.0 sm_90 ld.glboal.u32 %r1, [%rd1];
9.0 sm_90 exit.uni;
9.0 sm_90 mma.sync.aligned.m16n8k8.row.row.f16.f16.f16.f16 {%r1, %r2}, {%r3, %r4}, {%r5}, {%r1, %r2};
9.0 sm_90 slct.u32.u32 %r1, %r2, %r3, %r4;
9.0 sm_90 ld.u32.u32 %r1, [%rd1];
9.0 sm_90 cvt.rm.f16x2.f32 %r1, %f1, %f2;
9.0 sm_90 cvt.rn.f32.tf32 %f1, %r1;
9.0 sm_90 mbarrier.arrive.release.gpu.b64 %rd1, [%rd2];
9.0 sm_90 cp.async.bulk.tensor.global.shared::cta.bulk_group [%rd1, {%r1, %r2}], [%r3];
9.0 sm_90 vadd %r1, %r2, %r3;
9.0 sm_90 nop;
9.0 sm_100a tcgen05.wait::ld;
9.0 sm_90 min.nan.f32 %f1, %f2, %f3;
9.0 sm_90 cp.async.cg.shared.global [%r1], [%rd1], 8;
9.0 sm_90 st.global.b32 %r1, [%rd1];
9.0 sm_90 ld.global.b32 %r1, %rd1;
9.0 sm_90 mov.b64 %r1, %r2, %rd1;
9.0 sm_90 ld.global.v2.b32 %r1, %r2, [%rd1];
9.0 sm_90 setp.eq.s32 %p1, %r1, %r2, %p2;
9.0 sm_90 st.global.v2.u32 [%rd1], {%r1, _};
9.0 sm_90 cvt.rn.s32.f32 %r1, %f1;
9.0 sm_90 cvt.u32.u64 %rd1, %r1;
9.0 sm_90 add.s16 %r1, %r2, %r3;
9.0 sm_90 ld.global.u32 {%r1, %r2}, [%rd1];
9.0 sm_90 cp.async.ca.shared.global.L2::cache_hint [%r1], [%rd1], 4, %rd2, %r2;
9.0 sm_90 mov.u32 %r1, %tid;
9.0 sm_90 add.u32 %r1, %tid, 1;
9.0 sm_90 mov.u32 %laneid, 0;
9.0 sm_90 mov.b32 %r1, 1.0;
9.0 sm_90 add.f16 %h1, %h2, 1.0;
9.0 sm_90 pmevent 16;
9.0 sm_90 setmaxnreg.inc.sync.aligned.u32 128;
8.6 sm_100 tcgen05.fence::before_thread_sync;
9.0 sm_90a tcgen05.fence::before_thread_sync;
9.0 sm_80 ld.volatile.local.b32 %r1, [lvar];
8.7 sm_100 max.f32 %f1, %f2, %f3, %f4;
9.0 sm_90 call (%r1), _optix_get_launch_index_y, ();
9.0 sm_90 call (%r1), _rt_get_primitive_index, ();
12.4 sm_90 ret;
12.9 sm_90 ret;
9.0 sm_90 cvt.rn.bf16.f32 %r1, %f1;
9.0 sm_90 cvt.f32.bf16 %f1, %r1;
9.0 sm_90 neg.bf16 %r1, %r2;
9.0 sm_90 add.s32 %f1, %f2, %f3;
9.0 sm_100a tcgen05.st.sync.aligned.32x32b.x1.b32 [%rd1], {%r1};
9.0 sm_90 mov.u32 %r1, r2;
9.0 sm_90 mov.u32 %r1, %%laneid;
9.0 sm_90 mov.u32 %r1, #1;
9.0 sm_90 mov.f32 %f1, 1.0f;
9.0 sm_90 mov.u64 %rd1, (gbuf);
9.0 sm_90 if (%r1 > 0) { mov.b32 %r1, 0; }⏎else { mov.b32 %r1, 1; }
9.0 sm_90 for (%r1 = 0; %r1 < 4; %r1++) { ret; }
9.0 sm_90 fence.acq_rel.gpu⏎mov.u32 %r1, 1;
9.0 sm_90 ret⏎membar.gl;
9.0 sm_90 ret⏎{ .reg .b32 t; }
9.0 sm_90 add.s32 %r1, %r2, %r3,⏎mov.u32 %r1, 1;
9.0 sm_90 ld.param.u64 %rd1 [kp64];
9.0 sm_90 ld.global u32 %r1, [%rd1];
9.0 sm_90 ld.global.u32 %r1, [%rd1);
9.0 sm_90 ld.shared:cta.u32 %r1, [%r2];
9.0 sm_90 ld.shared ::cta.u32 %r1, [%r2];
9.0 sm_90 @%p1 ld.global.L2:: 128B.u32 %r1, [%rd1];
9.0 sm_90 @%p1 { mov.b32 %r1, 1; ret; }
9.0 sm_90 reg .b32 t; mov.b32 t, 0;
9.0 sm_90 bra next;⏎next⏎ret;
9.0 sm_90 a.b: bra a.b;
9.0 sm_90 .loc 1 2⏎ret;
9.0 sm_90 { .reg .b32 inlined_at; mov.b32 inlined_at, 1; }
.global .b8 anon.7f[4]; .entry k() { .reg .b64 p; mov.u64 p, anon.7f; }
.entry julia_#3() {⏎ret;⏎}
.func scale-rows() { ret; } .entry k() { call scale-rows; }
.global .u32 café;
.entry 07_scale(.param .u64 07_scale_param_0) {⏎.reg .b64 p;⏎ld.param.u64 p, [07_scale_param_0];⏎}
.global .u32 2nd; .entry k() { .reg .b64 p; mov.u64 p, 2nd; }
.entry k() { 1: ret; }
.entry reduce<int, pair<4>>(.param .u64 p) { ret; }
.func scan<4>() { ret; } .entry k() { call scan<4>; }
.func ns::f() { ret; } .entry k() { call ns::f, (); }
.global .u32 ns::table[4]; .entry k() { .reg .b64 p; mov.u64 p, ns::table; }
.entry k() { .reg .b32 r<COUNT>; }
.section .debug_info { .b64 label.k }
.func (.param .b48 r) f() { ret; }
.global .u32 .align 8 a;
.global .u32 a[2] = {1, 2,};
.entry k() .maxntdi 4 { ret; }
visible .entry k() { ret; }
.entry k() { ret; };
.entry k()⏎{⏎  {⏎    ret;⏎  ret;⏎}⏎.file 1 \"a.cu\"
.entry k()⏎{⏎  ret; }⏎  .reg .b32 r;⏎  mov.b32 r, 0;⏎  ret;⏎}⏎.entry j() { ret; }
.entry k()⏎  .reg .b32 r;⏎  mov.b32 r, 0;⏎}";

#[test]
fn each_mistake_gets_the_one_message_that_is_recorded() {
    let mut listing = String::new();
    for line in MISTAKES.lines() {
        let lines = line.replace('⏎', "\n");
        let text = match lines.splitn(3, ' ').collect::<Vec<_>>()[..] {
            [version, target, statement] if target.starts_with("sm_") => host(version, target, statement),
            _ => format!(".version 9.0\n.target sm_90\n.address_size 64\n{lines}\n"),
        };
        listing += &format!("{line}\n    {}\n", only_fault(&text));
    }
    crate::assert_snapshot("snapshots/mistakes.txt", &listing);
}

#[test]
fn a_mark_that_is_left_out_or_doubled_is_one_fault() {
    let marks = [";", ",", ":", "(", ")", "[", "]", "{", "}"];
    let mut typos = 0;
    let ranges = tokens(SAMPLE, 0..SAMPLE.len()).map(|(_, span)| span.range());
    for range in ranges.filter(|range| marks.contains(&&SAMPLE[range.clone()])).step_by(3) {
        let (before, after) = SAMPLE.split_at(range.start);
        let mark = &SAMPLE[range];
        for text in [format!("{before} {}", &after[1..]), format!("{before}{mark}{after}")] {
            let line = before.lines().count();
            let faults = faults(&text);
            let [fault] = &faults[..] else { panic!("`{mark}` in line {line}: {faults:#?}") };
            // Which brace of a block lacks its partner can only be guessed.
            if !matches!(mark, "{" | "}") {
                assert!(fault.message().contains(&format!("`{mark}`")), "`{mark}` in line {line}: {fault}");
                assert!(line.abs_diff(fault.location().line() as usize) <= 1, "`{mark}` in line {line}: {fault}");
            }
            typos += 1;
        }
    }
    assert!(typos > 200, "{typos}");
}

/// The mnemonic or target that a fault says to write, with what it replaces in `text`.
fn advised<'a>(text: &'a str, fault: &'a Diagnostic) -> Option<(&'a str, &'a str)> {
    if let Some((_, rest)) = fault.message().split_once("needs `.target ") {
        let own = text.split_once(".target ")?.1.lines().next()?;
        return if fault.help().is_none() { Some((own, rest.split('`').next()?)) } else { None };
    }
    let (lead, new) = fault.help()?.strip_suffix('`')?.rsplit_once('`')?;
    let written = text.lines().nth(fault.location().line() as usize - 1)?.trim().split([' ', ';']).next()?;
    let is_mnemonic = new.split('.').next() == written.split('.').next() && written.contains('.');
    if is_mnemonic && (lead.ends_with(": ") || lead == "write ") { Some((written, new)) } else { None }
}

#[test]
fn following_the_advice_mends_the_conformance_cases() {
    let mut followed = 0;
    let mut left = String::new();
    for case in fixtures::conformance().into_iter().filter(|case| !case.is_valid && case.class != "module") {
        // With a space in its mnemonic or a second statement, it is not plain what to replace.
        if case.label.contains(" .") || case.label.matches(';').count() > 1 {
            continue;
        }
        let text = String::from_utf8(case.bytes).unwrap();
        let found = faults(&text);
        let Some((old, new)) = (if let [only] = &found[..] { advised(&text, only) } else { None }) else { continue };
        let at = text.rfind(old).unwrap();
        followed += 1;
        if let Some(fault) = faults(&[&text[..at], new, &text[at + old.len()..]].concat()).first() {
            left += &format!("{:.150}\n    with `{new}`: {}\n", case.label, fault.message());
        }
    }
    let head = format!("# Of {followed} cases whose advice is one mnemonic or target, these then have another fault\n");
    crate::assert_snapshot("snapshots/advice-that-falls-short.txt", &(head + &left));
}
