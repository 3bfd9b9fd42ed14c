//! The effects of blocks that are not built in, from the macro and from a spec alike.

use ptx_instr::spec::Spec;
use ptx_instr::{Inst, Instruction};

use super::{accesses_of, effects_of};

const ANYTHING: &str = "Unknown stays synchronizes convergent reads_carry writes_carry asynchronous volatile";

/// Makes the set `Compiled` of the blocks, and keeps their text.
macro_rules! blocks {
    ($($module:ident::$name:ident $text:literal)+) => {
        $(mod $module { ptx_instr::ptx_instr! { $text } })+
        ptx_instr::instruction_set! { enum Compiled { Builtin(Inst), $($name($module::$name),)+ } }
        const BLOCKS: &[&str] = &[$($text),+];
    };
}

blocks! {
    bare::Bare "bare.u32 d, a;"
    typed::Typed "typed.u32 d, a; #![operands(d: out .u32; a: .u32)] #![special(%beat, .v4.u32)]"
    calm::Calm "calm{.cc}{.wait}.u32 d, a; #![effects(writes_carry if .cc; synchronizes, convergent if .wait;)]"
    idle::Idle "Quiet: idle.quiet; Loud: idle.loud; for Quiet { #[effects(none)] }"
    poke::Poke "poke{.peek}.u32 [a]{, [b]}; #![operands(a: load if .peek; a: store; b: store)] #![effects(none)]"
    touch::Touch "touch [a]; #![effects(none)]"
    paint::Paint "paint{.dry}.u16 [s, x]; #![effects(store(surface) through s if !.dry)]"
    leap::Leap "leap{.far}{.out} to; #![effects(branch if .far; exit if .out; trap if !.far && !.out && sm_90)]"
    add::Add "add{.cc}.type d, a, b; .type = { .u32, .b128 };"
    ld::Ld "ld{.volatile}{.fresh}{.ordered}.u32 d, [a]; #![effects(volatile if .fresh)]"
    st::St "st{.fast}{.vec}.b64 [a], b; .vec = { .v2, .v4 };"
    sust::Sust "#![name = Sust] sust.b.1d.ctype.zero [a, b], c; .ctype = { .b32, .b64, .b128 };"
}

#[track_caller]
fn assert_both_ways(cases: &[(&str, &str, &[&str])]) {
    let spec = Spec::load(BLOCKS.iter().map(|text| ("block", *text))).unwrap();
    for (text, effects, accesses) in cases {
        let compiled: Instruction<Compiled> = text.parse().unwrap();
        let loaded: Instruction = spec.parse(text).unwrap();
        assert_eq!([effects_of(&compiled), effects_of(&loaded)], [*effects; 2], "{text}");
        assert_eq!([accesses_of(&compiled), accesses_of(&loaded)], [*accesses; 2], "{text}");
    }
}

#[test]
fn a_form_that_states_no_effects_may_do_anything() {
    assert_both_ways(&[
        ("bare.u32 x, y;", ANYTHING, &[]),
        ("typed.u32 x, y;", ANYTHING, &[]),
        ("idle.loud;", ANYTHING, &[]),
        ("idle.quiet;", "", &[]),
    ]);
}

#[test]
fn each_effect_whose_condition_may_hold_counts() {
    assert_both_ways(&[
        ("calm.u32 x, y;", "", &[]),
        ("calm.cc.wait.u32 x, y;", "stays synchronizes convergent writes_carry", &[]),
        ("leap.far there;", "Branch stays", &[]),
        ("leap.far.out there;", "Unknown stays", &[]),
        ("leap there;", "Unknown stays", &[]),
    ]);
}

#[test]
fn a_write_to_memory_is_a_side_effect_without_saying_so() {
    assert_both_ways(&[
        ("poke.u32 [x];", "stays", &["Store Generic 4 at a"]),
        ("poke.peek.u32 [x];", "", &["Load Generic 4 at a"]),
        ("poke.peek.u32 [x], [y];", "stays", &["Load Generic 4 at a", "Store Generic 4 at b"]),
        ("touch [x];", "stays", &["Unknown Unknown ? at a"]),
        ("paint.u16 [surface, 1];", "stays", &["Store Surface 2 through s"]),
        ("paint.dry.u16 [surface, 1];", "", &[]),
    ]);
}

#[test]
fn a_page_that_is_pasted_again_inherits_effects_and_adds_its_own() {
    assert_both_ways(&[
        ("add.b128 x, y, z;", "", &[]),
        ("add.cc.b128 x, y, z;", "writes_carry", &[]),
        ("ld.ordered.u32 x, [y];", "", &["Load Generic 4 at a"]),
        ("ld.fresh.u32 x, [y];", "volatile", &["Load Generic 4 at a"]),
        ("ld.volatile.ordered.u32 x, [y];", "stays volatile", &["Load Generic 4 at a"]),
        ("st.fast.v4.b64 [y], {a, _, c, d};", "stays", &["Store Generic 24 at a"]),
        ("sust.b.1d.b128.zero [s, {x}], v;", "stays", &["Store Surface 16 through a"]),
    ]);
}

#[test]
fn a_declared_register_is_taken_to_change() {
    assert_both_ways(&[("mov.u32 x, %beat.y;", "volatile", &[]), ("mov.u32 x, %other;", "", &[])]);
}

#[test]
fn a_write_that_no_fact_states_may_be_partial() {
    let is_partial = |text: &str| text.parse::<Instruction<Compiled>>().unwrap().operands().next().unwrap().is_partial;
    assert!(is_partial("bare.u32 x, y;"));
    assert!(!is_partial("typed.u32 x, y;"));
    assert!(!is_partial("add.b128 x, y, z;"));
}

#[test]
fn a_mistake_in_effects_is_named() {
    let cases = [
        ("effects()", "expected `none`, `side_effect`"),
        ("effects(sideeffect)", "found `sideeffect`"),
        ("effects(volatile, none)", "`none` cannot stand beside an effect"),
        ("effects(none if .u32)", "found `if`"),
        ("effects(load(texture))", "expected `through`"),
        (&format!("effects({} exit)", "volatile, ".repeat(16)), "at most 16 effects"),
        ("effects(load through z)", "has the operand `z`"),
        ("effects(volatile if .typo)", "has the word or set `.typo`"),
    ];
    for (fact, expected) in cases {
        let error = Spec::load([("block", format!("peek.u32 d, a; #![{fact}]").as_str())]).unwrap_err();
        assert!(error.to_string().contains(expected), "{fact}: {error}");
    }
}
