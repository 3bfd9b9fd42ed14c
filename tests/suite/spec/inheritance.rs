//! A page that is pasted again has the facts of the built-in one.

use ptx_instr::spec::Spec;
use ptx_instr::view::{AccessKind, Memory};
use ptx_instr::{Inst, Instruction, InstructionSet, StateSpace};
use ptx_instr_tests::fixtures;

use super::{SM_90, codes, spec};

const LD: &str = include_str!("../../../samples/next/spec/ld.txt");

mod ld {
    ptx_instr::ptx_instr! {
        ld{.ss}{.level::cache_hint}{.level::prefetch_size}{.vec}.type  d, [a]{, cache_policy};
        .ss = { .global, .shared };
        .level::cache_hint = { .L2::cache_hint };
        .level::prefetch_size = { .L2::64B, .L2::128B, .L2::256B, .L2::512B };
        .vec = { .v2, .v4 };
        .type = { .b16, .b32, .b64, .f32 };
    }
}

ptx_instr::instruction_set! {
    enum Next { Builtin(Inst), Ld(ld::Ld) }
}

fn assert_new_member_is_checked<I: InstructionSet>(spec: &Spec) {
    let cases: [(&str, &[&str]); 8] = [
        ("ld.global.L2::512B.b32 r, [a];", &[]),
        ("ld.L2::512B.L2::cache_hint.v2.b32 {r, s}, [a+8], a;", &[]),
        ("ld.global.L2::512B.b32 h, [a];", &["type"]),
        ("ld.global.L2::512B.v4.b32 {r, s}, [a];", &["type"]),
        ("ld.global.L2::512B.b32 r, [r];", &["type"]),
        ("ld.global.L2::512B.b32 1, [a];", &["operands"]),
        ("ld.global.L2::512B.b32 r, [a], a;", &["operands"]),
        ("ld.shared.L2::512B.b32 r, [a];", &["rule"]),
    ];
    for (statement, expected) in cases {
        assert_eq!(codes::<I>(spec, SM_90, statement), expected, "{statement}");
    }
    // All siblings need sm_75. That `.L2::256B` needs sm_80 says nothing about the new one.
    assert_eq!(codes::<I>(spec, ".version 7.4\n.target sm_70", cases[0].0), ["target"]);
    assert!(codes::<I>(spec, ".version 7.4\n.target sm_75", cases[0].0).is_empty());

    let load: Instruction<I> = spec.parse("ld.global.L2::512B.v2.b32 {r, s}, [a];").unwrap();
    let accesses: Vec<_> = load.memory_accesses().map(|it| (it.kind, it.memory, it.bytes)).collect();
    assert_eq!(accesses, [(AccessKind::Load, Memory::Space(StateSpace::Global), Some(8))]);
    assert!(load.has_operand_facts());
}

#[test]
fn a_new_member_has_the_facts_of_its_siblings() {
    assert_new_member_is_checked::<Inst>(&spec(&[LD]));
    assert_new_member_is_checked::<Next>(&Spec::default());
}

#[test]
fn so_have_a_new_type_a_new_option_and_an_old_word_in_a_new_set() {
    let page = "popc{.fast}.type d, a; .type = { .b32, .b64, .b16, .b256 }; #![type(.b256, 256, bits)] #![requires(9.6 if .fast)]";
    let spec = spec(&[page]);
    let cases: [(&str, &[&str]); 5] = [
        ("popc.b16 r, h;", &[]),
        ("popc.b16 r, r;", &["type"]),
        (".reg .b256 w; popc.b256 r, w;", &[]),
        ("popc.b256 r, a;", &["type"]),
        ("popc.fast.b32 r, a;", &["version", "type"]),
    ];
    for (statement, expected) in cases {
        let mut found = codes::<Inst>(&spec, SM_90, statement);
        found.sort_by(|a, b| b.cmp(a));
        assert_eq!(found, expected, "{statement}");
    }
}

#[test]
fn a_new_option_keeps_the_budget_of_registers() {
    let spec = spec(&["setmaxnreg.action.sync.aligned{.eager}.u32 imm-reg-count; .action = { .inc, .dec };"]);
    let messages = |option: &str| {
        let body = format!("setmaxnreg.dec.sync.aligned{option}.u32 128;");
        let text = format!(".version 9.0 .target sm_90a .address_size 64 .entry k() .maxnreg 64 {{ {body} }}");
        let module = ptx_instr::parse(spec.source(text)).unwrap();
        module.check().iter().map(|it| it.message().to_owned()).collect::<Vec<_>>()
    };
    assert_eq!(messages("").len(), 1);
    assert_eq!(messages(".eager"), messages(""));
}

#[test]
fn a_new_line_with_other_operands_inherits_nothing() {
    let spec = spec(&["popc.b32 d, a; popc.b32 d, a, b;"]);
    assert!(codes::<Inst>(&spec, SM_90, "popc.b32 r, r, h;").is_empty());
    assert!(!spec.parse::<Instruction>("popc.b32 r, r, h;").unwrap().has_operand_facts());
}

/// With the whole manual pasted again. The manual allows some statements that ptxas refuses, which then parse.
#[test]
fn old_statements_keep_their_types_and_new_ones_pass_as_recorded() {
    let pages = fixtures::files(&fixtures::path("../downstream/syntax/9.4"), "txt");
    let texts: Vec<_> = pages.iter().map(|path| std::fs::read_to_string(path).unwrap()).collect();
    let usable: Vec<_> =
        texts.iter().map(String::as_str).filter(|text| Spec::load([("page", *text)]).is_ok()).collect();
    assert!(usable.len() >= 219, "{} pages load", usable.len());
    let manual = spec(&usable);
    let mut let_through = String::new();
    for case in fixtures::conformance().iter().filter(|case| case.class != "module") {
        let is_valid = |module: &ptx_instr::Module| module.check().is_empty();
        match (ptx_instr::parse(&case.bytes), ptx_instr::parse(manual.source(&case.bytes))) {
            (Ok(before), after) => assert!(after.is_ok_and(|after| after == before), "{}", case.label),
            (Err(_), Ok(after)) if is_valid(&after) => let_through += &format!("{}\n", case.label),
            (Err(_), _) => {}
        }
    }
    crate::assert_snapshot("snapshots/manual-lets-through.txt", &let_through);
}

#[test]
fn a_form_with_facts_allows_what_a_built_in_rule_refuses() {
    let spec = Spec::load([("add.txt", "add.sat.u16 d, a, b; #![operands(d: out .u16; a, b: .u16)]")]).unwrap();
    let text = ".version 9.0 .target sm_90 .entry k() { .reg .b16 x; add.sat.u16 x, x, x; add.u16 x, x, x; }";
    assert_eq!(ptx_instr::parse(text).unwrap().check().len(), 1);
    assert!(ptx_instr::parse(spec.source(text)).unwrap().check().is_empty());
}
