//! An extracted module has what its kernel needs, and no more.

use ptx_instr::{Module, PtxUnparser};

const HEADER: &str = ".version 9.0\n.target sm_80\n.address_size 64\n";

/// A module, and what is left of it for the kernel `k`.
const CASES: &[(&str, &str)] = &[
    (
        ".global .u32 g, unused; .global .u32 other; .func f(); .global .u64 table[1] = {f};
         .entry k() { call f; } .func f() { .reg .b64 r; mov.u64 r, g; }",
        ".global .u32 g, unused; .func f(); .entry k() { call f; } .func f() { .reg .b64 r; mov.u64 r, g; }",
    ),
    (
        ".func f() { ret; } .func g(); .func h() { .alias g, f; ret; } .entry k() { call g; }",
        ".func f() { ret; } .func g(); .alias g, f; .entry k() { call g; }",
    ),
    (
        ".func h() { .func f(); ret; } .entry k() { call f; } .func f() { trap; }",
        ".func f(); .entry k() { call f; } .func f() { trap; }",
    ),
    (
        ".func h() { .target sm_90 ret; } .entry k() { .reg .pred p; elect.sync _|p, 1; }",
        ".entry k() { .target sm_90 .reg .pred p; elect.sync _|p, 1; }",
    ),
    (
        r#".func h() { .loc 1 1 1 .loc 1 2 2, function_name S, inlined_at 1 1 1 .loc 1 9 9 ret; }
           .entry k() { { .loc 1 3 3, function_name S, inlined_at 1 2 2 } .loc 1 4 4, function_name S, inlined_at 1 2 2 ret; }
           .file 1 "a" .section .debug_str { S: .b8 65, 0 }"#,
        r#".entry k() { { .loc 1 1 1 .loc 1 2 2, function_name S, inlined_at 1 1 1 .loc 1 3 3, function_name S, inlined_at 1 2 2 }
           .loc 1 4 4, function_name S, inlined_at 1 2 2 ret; } .file 1 "a" .section .debug_str { S: .b8 65, 0 }"#,
    ),
    (
        r#".func h() { .loc 1 1 1 .loc 1 1 1, function_name .debug_str, inlined_at 1 1 1 ret; }
           .entry k() { .loc 1 2 2, function_name .debug_str, inlined_at 1 1 1 ret; } .file 1 "a" .section .debug_str { .b8 0 }"#,
        r#".entry k() { .loc 1 1 1 .loc 1 2 2, function_name .debug_str, inlined_at 1 1 1 ret; }
           .file 1 "a" .section .debug_str { .b8 0 }"#,
    ),
    (
        r#".entry k() { .loc 1 1 1 .loc 1 2 2, function_name S, inlined_at 1 1 1 ret; }
           .file 1 "a" .section .debug_info { S: .b8 65, 0 }"#,
        r#".entry k() { .loc 1 1 1 .loc 1 2 2 ret; } .file 1 "a""#,
    ),
];

fn module(text: &str) -> Module {
    ptx_instr::parse_lenient(format!("{HEADER}{text}")).0
}

#[test]
fn it_takes_what_bears_on_the_kernel_from_anywhere() {
    for (whole, expected) in CASES {
        let part = module(whole).extract("k").unwrap();
        assert_eq!(part.to_string(), module(expected).to_ptx());
        assert!(part.check().is_empty(), "{}", part.check());
    }
    assert!(module(CASES[0].0).extract("g").is_none());
}

#[test]
#[ignore = "needs ptxas"]
fn the_whole_and_the_part_assemble() {
    for (whole, _) in CASES {
        for module in [module(whole), module(whole).extract("k").unwrap()] {
            let outcome = ptx_instr_tests::ptxas::assemble(module.to_string(), "sm_90".parse().ok());
            assert!(outcome.is_ok(), "{module}\n{outcome:?}");
        }
    }
}

#[test]
fn it_keeps_what_unparsed_text_may_refer_to() {
    let needed = ".global .u32 a; .global .u32 b<2>; .func f() { ret; }\n.global .future table = {f};
        .entry k() { future.u32 [a], b1.x, later; }\n.func later() { ret; }";
    let part = module(&format!(".global .u32 unused; {needed}")).extract("k").unwrap();
    assert_eq!(part, module(needed));
}

#[test]
fn a_checked_extraction_inherits_the_errors_of_its_input() {
    let many = "add.s32 r, r, missing;".repeat(ptx_instr::MAX_DIAGNOSTICS + 50);
    for (items, body) in [
        ("", &*format!(".reg .b32 r; {many}")),
        ("", "bra nowhere;"),
        (".const .b8 small[8]; .const .b8 large[70000];", ".reg .b64 a; mov.u64 a, large;"),
    ] {
        let whole = module(&format!("{items} .entry other() {{ {body} }} .entry k() {{ {body} }}"));
        let part = whole.extract_checked("k").unwrap();
        assert!(!part.check().is_empty() && part.function("other").is_none(), "{body}");
    }
    let missing = module("").extract_checked("k").unwrap_err();
    assert_eq!(missing.kind(), ptx_instr::edit::EditErrorKind::NotFound);
}
