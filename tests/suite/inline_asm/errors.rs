//! What cannot be assembled.

use ptx_instr::asm;
use ptx_instr::check::Options;
use ptx_instr::diagnostic::Severity;

use super::{all_warnings, assert_faults, check, for_target, in_device_function, marked};

#[test]
fn constraints_give_the_operands_their_types() {
    assert_faults(&[
        (r#"asm("add.f32 %0, %1, %1;" : "=r"(x) : "f"(y));"#, ""),
        (r#"asm("add.u32 %0, %1, 1;" : "=r"(x) : "f"(y));"#, "type %1"),
        (r#"asm("add.f64 %0, %1, %1;" : "=d"(x) : "l"(y));"#, ""),
        (r#"asm("add.u32 %0, %0, %1;" : "+r"(x) : "h"(y));"#, "type %1"),
        (r#"asm("mov.b128 %0, {%1, %1};" : "=q"(x) : "l"(y));"#, ""),
        (r#"asm("selp.u32 %0, 1, 0, %1;" : "=r"(x) : "b"(y));"#, ""),
        (r#"asm("selp.u32 %0, 1, 0, %1;" : "=r"(x) : "r"(y));"#, "type %1"),
        (r#"asm("add.u32 %0, %1, %[step];" : "=r"(x) : "0"(y), [step] "i"(4));"#, r#"nvcc-refuses "0""#),
        (r#"asm volatile("st.u32 [%1], 1;" : "=m"(*p) : "l"(p));"#, r#"operands "=m""#),
        (r#"asm volatile("bar.sync 0;" :: "memory");"#, r#"operands "memory""#),
        (r#"asm volatile("membar.gl;" : "memory");"#, r#"operands "memory""#),
        (r#"asm volatile("cp.async.wait_group %0;" :: "r"(n) : "memory");"#, "operands %0"),
        (r#"asm("mov.u32 %0, 1;" : "r"(x));"#, r#"operands "r""#),
        (r#"asm("mov.u32 %0, %1;" : "=r"(x) : "+r"(y));"#, r#"operands "+r""#),
        (r#"asm("mov.u32 %0, %1;" : "=r"(x) : "u"(y));"#, r#"operands "u""#),
        (r#"asm("mov.u32 %0, %1;" : "=r"(x) : "1"(y));"#, r#"operands "1""#),
        (r#"asm("mov.u32 %0, 1;" : "=n"(x));"#, r#"operands "=n""#),
    ]);
}

#[test]
fn a_constant_is_known_only_if_it_is_a_literal() {
    let copy = |size| {
        format!(r#"asm("cp.async.cg.shared.global [%0], [%1], %2;" :: "r"(a), "l"(b), "n"({size}) : "memory");"#)
    };
    assert_faults(&[
        (&copy("16"), ""),
        (&copy("(0x10u)"), ""),
        (&copy("Size"), ""),
        (&copy("sizeof(T)"), ""),
        (&copy("-16"), "operands %2"),
        (&format!("#define SIZE 8\n{}", copy("SIZE")), "operands %2"),
        (r#"asm("cp.async.ca.shared.global [%0], [%1], %2, 16;" :: "r"(a), "l"(b), "n"(N) : "memory");"#, ""),
        (r#"asm("cp.async.ca.shared.global [%0], [%1], %2" :: "r"(a), "l"(b), "n"(N) : "memory");"#, "syntax %2"),
        (r#"asm("mov.u32 %0, 1;" :: "n"(N));"#, "operands %0"),
        (r#"asm("mov.u32 %0, %%smid;" : "=r"(x)); asm("brkpt;");"#, ""),
        (r#"asm("ld.u32 %0, [%1+%2];" : "=r"(x) : "l"(p), "n"(-4));"#, ""),
        (r#"asm("lop3.b32 %0, %0, %0, %0, %1;" : "+r"(x) : "n"(Table));"#, ""),
        (r#"asm("max.bf16x2 %0, %0, %1;" : "+r"(x) : "n"(N));"#, "type %1"),
        (r#"asm("add.f32 %0, %0, %1;" : "+f"(x) : "n"(N));"#, "type %1"),
        (r#"asm("add.u%1 %0, %0, 1;" : "+r"(x) : "n"(32));"#, ""),
        // The other faults of such an instruction stay.
        (r#"asm("mul.wide.u64 %0, %0, %1;" : "+l"(x) : "n"(N));"#, "rule .wide"),
    ]);
    let report = check(&in_device_function(r#"asm("max.bf16x2 %0, %0, %1;" : "+r"(x) : "n"(N));"#));
    assert!(!report.faults.to_string().contains("1987"), "{}", report.faults);
}

#[test]
fn percent_signs_mean_what_they_do_to_nvcc() {
    assert_faults(&[
        (r#"asm("{ .reg .b32 %%r1; mov.u32 %%r1, 7 %% 4; mov.u32 %0, %%r1; }" : "=r"(x));"#, ""),
        (r#"asm("{ .reg .pred %p; setp.eq.u32 %p, %0, 0; } // 50% of" :: "r"(x));"#, ""),
        (r#"asm("{ .reg .b32 %r1; }" :: "r"(x));"#, "syntax %r1"),
        (r#"asm("mov.u32 %0, 7 % 4;" : "=r"(x));"#, "syntax %"),
        (r#"asm("mov.u32 %%0, 1;" : "=r"(x));"#, "syntax %%0"),
        (r#"asm("{ .reg .b32 t; mov.u32 t, %%laneid; }" ::: "memory");"#, "syntax %%laneid"),
        (r#"asm("{ .reg .b32 %r1; mov.u32 %r1, %laneid; } // %%, %0");"#, ""),
        (r#"asm("nanosleep.u32 %0;");"#, "operands %0"),
        (r#"asm("mov.u32 %0, 1; // %1" : "=r"(x));"#, "operands %1"),
        (r#"asm("mov.u32 %0, %99999999999999999999999;" : "=r"(x));"#, "operands %99999999999999999999999"),
    ]);
}

#[test]
fn a_missing_semicolon_or_brace_is_one_error() {
    assert_faults(&[
        (r#"asm("trap");"#, "syntax trap"),
        (r#"asm("mov.u32 %0, 1 // one" : "=r"(x));"#, "syntax 1"),
        (r#"asm("mov.b64 %0, {%1, %1}\n" : "=l"(x) : "r"(y));"#, "syntax }"),
        (r#"asm("{ .reg .pred p; setp.eq.u32 p, %0, 0;" :: "r"(x));"#, "syntax {"),
        (r#"asm("mov.u32 %0, 1; }" : "=r"(x));"#, "syntax }"),
    ]);
}

#[test]
fn scopes_and_names_reach_across_statements() {
    let open = r#"asm volatile("{ .reg .pred p; .reg .b32 t<2>; again:");"#;
    let close = r#"asm volatile("@p bra again; }");"#;
    let between = |statement: &str| format!("{open} {statement} {close}");
    assert_faults(&[
        (&between(r#"asm volatile("setp.eq.u32 p, %0, t1;" :: "r"(x));"#), ""),
        (&between(r#"asm volatile(".reg .b32 more; mov.b32 more, 1;");"#), ""),
        (&between(r#"asm volatile("mov.b64 t0, %0;" :: "l"(x));"#), "type t0"),
        (&between(r#"asm volatile("setp.eq.u32 q, %0, 0;" :: "r"(x));"#), "undeclared q"),
        (r#"asm("{ .reg .pred p; }"); asm("@p trap;");"#, "undeclared p"),
        (r#"asm("bra.uni nowhere;");"#, "undeclared nowhere"),
        (r#"asm("mov.u32 %0, laneid;" : "=r"(x));"#, "undeclared laneid"),
    ]);
}

#[test]
fn a_statement_at_file_scope_holds_items() {
    let valid = r#"asm(".extern .func g(); .visible .func f() { call g; ret; }"); asm(".global .u32 counter;");"#;
    let report = check(valid);
    assert_eq!((marked(valid, &report), report.checked), (String::new(), 2));
    let faulty = r#"asm(".func f() { .reg .b32 r; add.s23 r, r, r; }");"#;
    assert_eq!(marked(faulty, &check(faulty)), "modifiers .s23");
}

#[test]
fn a_target_is_held_against_the_statements_that_are_compiled_for_it() {
    let statement = r#"asm volatile("redux.sync.add.s32 %0, %0, -1;" : "+r"(x));"#;
    let source =
        format!("#if __CUDA_ARCH__ >= 800\n{statement}\n#endif\n#ifdef ELSEWHERE\n{statement}\n#endif\n{statement}");
    let lines_with = |target: &str| {
        asm::check_cpp(&source, for_target(target))
            .faults
            .iter()
            .map(|fault| fault.location().line())
            .collect::<Vec<_>>()
    };
    assert_eq!(lines_with("sm_75"), [7]);
    assert!(lines_with("sm_80").is_empty());
    assert_eq!(lines_with("sm_74").len(), 1, "there is no such target");

    let not_held = |target: &str| {
        let report = asm::check_cpp(&source, for_target(target));
        report.not_held_against_target.iter().map(|it| it.location().line()).collect::<Vec<_>>()
    };
    assert_eq!((not_held("sm_75"), not_held("sm_80")), (vec![2, 5], vec![5]));
    assert!(check(&source).not_held_against_target.is_empty());
}

/// Statements that only old versions or targets allow, each with its counterpart of today.
const OBSOLETE: [[&str; 2]; 6] = [
    ["shfl.up.b32 %0, %0, 1, 0;", "shfl.sync.up.b32 %0, %0, 1, 0, -1;"],
    ["vote.ballot.b32 %0, 1;", "vote.sync.ballot.b32 %0, 1, -1;"],
    ["mad.f32 %0, %0, %0, %0;", "mad.rn.f32 %0, %0, %0, %0;"],
    ["div.f32 %0, %0, %0;", "div.rn.f32 %0, %0, %0;"],
    ["sin.f32 %0, %0;", "sin.approx.f32 %0, %0;"],
    [
        "wmma.load.a.sync.row.m8n8k32.shared.s4 {%0}, [%0];",
        "wmma.load.a.sync.aligned.row.m8n8k32.shared.s4 {%0}, [%0];",
    ],
];

fn errors_under(condition: &str, text: &str, options: Options) -> usize {
    let source = format!("#if {condition}\nasm volatile(\"{text}\" : \"+r\"(x) :: \"memory\");\n#endif");
    let report = asm::check_cpp(&source, options);
    assert_eq!(report.checked, 1, "{source}");
    report.faults.count(Severity::Error)
}

#[test]
fn what_a_current_nvcc_compiles_is_judged_by_its_headers() {
    for [old, new] in OBSOLETE {
        for condition in ["1", "__CUDA_ARCH__ >= 300", "defined(__CUDACC__)", "CUDA_VERSION >= 9000"] {
            assert_eq!([old, new].map(|text| errors_under(condition, text, all_warnings())), [1, 0], "{old}");
        }
    }
}

#[test]
fn code_for_an_old_compiler_must_be_wrong_for_that_one_too() {
    let [[shuffle, _], _, _, [divide, _], ..] = OBSOLETE;
    for condition in ["__CUDA_ARCH__ < 700", "CUDA_VERSION < 9000", "!defined(HAS_SYNC)"] {
        assert_eq!([shuffle, divide].map(|text| errors_under(condition, text, all_warnings())), [0, 1], "{condition}");
    }
    assert_eq!(errors_under("!defined(HAS_SYNC)", shuffle, for_target("sm_80")), 1);
    assert_eq!(errors_under("1", shuffle, for_target("sm_60")), 0);
    let mut cuda_9 = all_warnings();
    cuda_9.version = Some("6.0".parse().unwrap());
    assert_eq!(errors_under("1", shuffle, cuda_9), 0);
}

#[test]
#[ignore = "needs ptxas"]
fn ptxas_refuses_the_obsolete_statements() {
    let assembles = |text: &str| {
        let module = format!(".version 9.0\n.target sm_75\n.entry k() {{ .reg .b32 %0; {text} }}");
        ptx_instr_tests::ptxas::assemble(module, Some("sm_75".parse().unwrap())).is_ok()
    };
    for pair in OBSOLETE {
        assert_eq!(pair.map(assembles), [false, true], "{pair:?}");
    }
}
