//! The effects of the built-in forms.

use std::fs;

use ptx_instr::{Inst, InstructionSet};
use ptx_instr_runtime::__private::{Effect, syntax_of};
use ptx_instr_tests::fixtures;

use super::{effects_of, instruction};

#[test]
fn every_form_states_its_effects() {
    let silent = Inst::forms().into_iter().filter(|form| syntax_of(*form).effects.is_none());
    assert_eq!(silent.collect::<Vec<_>>(), []);
}

#[test]
fn the_words_of_a_form_agree_with_its_effects() {
    let implied = [
        (".sync", Effect::Synchronizes),
        (".sync", Effect::Convergent),
        (".aligned", Effect::Convergent),
        (".acquire", Effect::Synchronizes),
        (".release", Effect::Synchronizes),
        (".acq_rel", Effect::Synchronizes),
        (".cc", Effect::WritesCarry),
        (".mma_async", Effect::Asynchronous),
        (".bulk_group", Effect::Asynchronous),
        (".mbarrier::complete_tx::bytes", Effect::Asynchronous),
        (".volatile", Effect::SideEffect),
    ];
    let mut missing = Vec::new();
    for syntax in Inst::forms().into_iter().map(syntax_of) {
        let choices: Vec<_> = syntax.modifiers.iter().flat_map(|modifier| modifier.words()).collect();
        for (word, effect) in implied {
            let has_word = choices.iter().any(|choice| choice.split('.').any(|part| part == &word[1..]));
            if has_word && !syntax.effects.unwrap().iter().any(|stated| stated.effect == effect) {
                missing.push(format!("{} has {word}, but not {effect:?}", syntax.name));
            }
        }
    }
    assert_eq!(missing, [""; 0]);
}

/// Each row is a statement whose results nothing reads, and whether `ptxas -O3` keeps it.
#[test]
fn what_ptxas_keeps_has_a_side_effect_and_what_it_drops_has_none_except_as_recorded() {
    let table = fs::read_to_string(fixtures::path("flow/effects.tsv")).unwrap();
    let mut rows = 0;
    let mut kept_here_alone = String::new();
    for row in table.lines().skip(1) {
        let [verdict, _, _, statement] = row.splitn(4, '\t').collect::<Vec<_>>()[..] else { panic!("{row}") };
        let module = ptx_instr::parse(crate::kernel(statement)).unwrap();
        let has_side_effect = module.instructions().any(|it| it.effects().has_side_effect);
        assert!(has_side_effect || verdict == "dead", "{statement}");
        if has_side_effect && verdict == "dead" {
            kept_here_alone += &format!("{statement}\n");
        }
        rows += 1;
    }
    assert_eq!(rows, 2383);
    crate::assert_snapshot("snapshots/effects-beyond-ptxas.txt", &kept_here_alone);
}

#[track_caller]
fn assert_effects(cases: &[(&str, &str)]) {
    for (text, expected) in cases {
        assert_eq!(effects_of(&instruction(text)), *expected, "{text}");
    }
}

#[test]
fn control() {
    assert_effects(&[
        ("bra there;", "Branch stays"),
        ("@!p bra.uni there;", "Branch stays"),
        ("brx.idx i, list;", "IndexedBranch stays"),
        ("call (r), f, (a);", "Call stays synchronizes convergent volatile"),
        ("call pointer, (a), prototype;", "Call stays synchronizes convergent volatile"),
        ("ret;", "Return stays"),
        ("exit;", "Exit stays"),
        ("trap;", "Trap stays"),
        ("brkpt;", "stays"),
    ]);
}

#[test]
fn the_carry_flag_is_a_result() {
    assert_effects(&[
        ("add.u32 d, a, b;", ""),
        ("add.cc.u32 d, a, b;", "writes_carry"),
        ("sub.cc.s64 d, a, b;", "writes_carry"),
        ("mad.lo.cc.u32 d, a, b, c;", "writes_carry"),
        ("addc.u32 d, a, b;", "reads_carry"),
        ("addc.sat.s32 d, a, b;", "reads_carry"),
        ("subc.cc.u32 d, a, b;", "reads_carry writes_carry"),
        ("madc.hi.cc.u32 d, a, b, c;", "reads_carry writes_carry"),
    ]);
}

#[test]
fn a_load_stays_only_if_it_is_volatile_or_ordered() {
    assert_effects(&[
        ("ld.global.u32 d, [a];", ""),
        ("ld.global.nc.u32 d, [a];", ""),
        ("ld.global.cv.u32 d, [a];", "volatile"),
        ("ld.volatile.shared.u32 d, [a];", "stays volatile"),
        ("ld.relaxed.gpu.u32 d, [a];", "stays volatile"),
        ("ld.mmio.relaxed.sys.u32 d, [a];", "stays volatile"),
        ("ld.acquire.gpu.u32 d, [a];", "stays synchronizes volatile"),
        ("multimem.ld_reduce.weak.add.u32 d, [a];", ""),
        ("multimem.ld_reduce.relaxed.gpu.add.u32 d, [a];", "stays volatile"),
        ("tex.1d.v4.f32.s32 {a, b, c, d}, [t, {x}];", ""),
        ("suld.b.1d.b32.zero d, [s, {x}];", ""),
        ("suld.b.1d.b32.trap d, [s, {x}];", "stays"),
    ]);
}

#[test]
fn what_writes_memory_stays() {
    assert_effects(&[
        ("st.param.u32 [a], b;", "stays"),
        ("st.release.gpu.u32 [a], b;", "stays synchronizes"),
        ("atom.add.u32 d, [a], 1;", "stays volatile"),
        ("atom.acq_rel.gpu.add.u32 _, [a], 1;", "stays synchronizes volatile"),
        ("discard.L2 [a], 128;", "stays"),
        ("sust.p.1d.b32.zero [s, {x}], v;", "stays"),
        ("alloca.u64 d, 16;", "stays volatile"),
        ("cp.async.ca.shared.global [d], [s], 4;", "stays asynchronous"),
    ]);
}

#[test]
fn threads_that_work_together() {
    assert_effects(&[
        ("bar.sync 0;", "stays synchronizes convergent"),
        ("shfl.sync.up.b32 d, a, 1, 0, -1;", "stays synchronizes convergent"),
        ("shfl.up.b32 d, a, 1, 0;", "convergent"),
        ("activemask.b32 d;", "convergent volatile"),
        ("fence.sc.gpu;", "stays synchronizes"),
        ("mbarrier.test_wait.b64 p, [a], state;", "stays synchronizes volatile"),
        ("mbarrier.pending_count.b64 n, state;", ""),
        ("tcgen05.ld.sync.aligned.32x32b.x1.b32 {r}, [t];", "stays synchronizes convergent asynchronous"),
        (
            "wgmma.mma_async.sync.aligned.m64n8k16.f16.f16.f16 {x, y}, a, b, p, 1, 1, 0, 0;",
            "stays synchronizes convergent asynchronous",
        ),
    ]);
}

#[test]
fn some_special_registers_change_by_themselves() {
    assert_effects(&[
        ("mov.u32 d, %tid.x;", ""),
        ("mov.u32 d, %nsmid;", ""),
        ("mov.u32 d, %clock;", "volatile"),
        ("mov.u32 d, %clock+1;", "volatile"),
        ("mov.u32 d, %smid;", "volatile"),
        ("mov.u32 d, %pm3;", "volatile"),
        ("cvt.u32.u64 d, %globaltimer;", "volatile"),
        ("mov.b64 d, {%clock, %clock_hi};", "volatile"),
    ]);
    let shadowed = ptx_instr::parse(crate::kernel(".reg .u32 d, %clock; mov.u32 d, %clock;")).unwrap();
    assert_eq!(effects_of(shadowed.instructions().next().unwrap()), "");
}
