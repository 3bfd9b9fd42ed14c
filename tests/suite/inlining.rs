//! Calls become copies of their callees.

use ptx_instr::edit::EditErrorKind::{self, *};
use ptx_instr::spec::Spec;
use ptx_instr::{Item, Module, PtxUnparser};
use ptx_instr_tests::cubin::{self, Cubin};
use ptx_instr_tests::ptxas;

use crate::linking::{corpus_sample, still_assembles};

const HEADER: &str = ".version 9.0 .target sm_90 .address_size 64\n";

fn module(text: &str) -> Module {
    ptx_instr::parse_lenient(format!("{HEADER}{text}")).0
}

/// A module with a function `f`, and all but `f` after its calls are inlined.
const INLINED: &[[&str; 2]] = &[
    // As nvcc writes a call.
    [
        ".func (.param .b32 r) f(.param .b32 a) { .reg .b16 h; ld.param.s8 h, [a]; st.param.b32 [r], 7; ret; }
         .entry k() { .reg .f32 x; { .param .b32 p; st.param.f32 [p], x; .param .b32 q; call (q), f, (p); ld.param.f32 x, [q]; } }",
        ".entry k() { .reg .f32 x; .reg .b32 %passed; .reg .b32 %passed_1;
         { mov.b32 %passed, x; { .reg .b16 h; cvt.s16.s8 h, %passed; mov.b32 %passed_1, 7; } mov.b32 x, %passed_1; } }",
    ],
    // The callee's `x` and `top` are not the caller's, and its argument is a copy.
    [
        ".func (.reg .u32 r) f(.reg .u32 a) { .reg .pred x; top: @x ret; add.u32 a, a, 1; @!x bra top; ret; }
         .entry k() { .reg .u32 x; .reg .pred p; top: @!p call (x), f, (x); call (_), f, (-1); }",
        ".entry k() { .reg .u32 x; .reg .pred p; .reg .u32 a_1; .reg .u32 r_1; .reg .u32 a_2; .reg .u32 r_2;
         top: @p bra $L__skip; mov.b32 a_1, x;
         { .reg .pred x; top_1: @x bra $L__return; add.u32 a_1, a_1, 1; @!x bra top_1; } $L__return: mov.b32 x, r_1; $L__skip:
         mov.b32 a_2, 0xffffffff;
         { .reg .pred x; top_2: @x bra $L__return_1; add.u32 a_2, a_2, 1; @!x bra top_2; } $L__return_1: }",
    ],
    // What the callee uses is hidden in the caller, and declared after it.
    [
        ".func f(); .entry k(.param .u32 v) { .reg .u32 %clock; ld.param.u32 %clock, [v]; call f; }
         .global .u32 v; .func g() {} .func f() { .reg .u32 x; mov.u32 x, %clock; st.global.u32 [v], x; call g; }",
        ".global .u32 v; .func g(); .entry k(.param .u32 v_1) { .reg .u32 %clock_1; ld.param.u32 %clock_1, [v_1];
         { .reg .u32 x; mov.u32 x, %clock; st.global.u32 [v], x; call g; } } .func g() {}",
    ],
    [
        ".func f() { .shared .u32 s; .local .u32 l; st.shared.u32 [s], 1; st.local.u32 [l], 1; } .entry k() { call f; call f; }",
        ".shared .u32 s_1; .entry k() { { .local .u32 l_1; st.shared.u32 [s_1], 1; st.local.u32 [l_1], 1; }
         { .local .u32 l_2; st.shared.u32 [s_1], 1; st.local.u32 [l_2], 1; } }",
    ],
    [
        ".func f(.param .align 8 .b8 a[16]) { .reg .b64 x; mov.b64 x, a; ld.param.b64 x, [x+8]; ld.param.b64 x, [a]; }
         .entry k() { .param .align 8 .b8 p[16]; st.param.v2.b32 [p+8], {1, 2}; call f, (p); }",
        ".entry k() { .local .align 8 .b8 a_1[16]; st.local.v2.b32 [a_1+8], {1, 2};
         { .reg .b64 x; mov.b64 x, a_1; ld.local.b64 x, [x+8]; ld.local.b64 x, [a_1]; } }",
    ],
    // A variable that serves two calls stays for the other.
    [
        ".func f(.param .b32 a) {} .func g(.param .b32 a) {}
         .entry k() { .param .b32 p; st.param.b32 [p], 1; call f, (p); st.param.b32 [p], 2; call g, (p); }",
        ".func g(.param .b32 a) {}
         .entry k() { .param .b32 p; .reg .b32 %passed; mov.b32 %passed, 1; { } st.param.b32 [p], 2; call g, (p); }",
    ],
    [
        ".file 1 \"a.cu\" .func f(.reg .b32 i) { .loc 1 5 1 t: .branchtargets c<2>; brx.idx i, t; c0: ret; c1: trap; }
         .entry k() { .loc 1 9 1 call f, (0); newer.op; }",
        ".file 1 \"a.cu\" .entry k() { .loc 1 9 1 .reg .b32 i_1; mov.b32 i_1, 0;
         { .loc 1 5 1 t: .branchtargets c0_1, c1_1; brx.idx i_1, t; c0_1: bra $L__return; c1_1: trap; }
         $L__return: .loc 1 9 1 newer.op; }",
    ],
];

fn inlined(text: &str) -> Module {
    let mut module = module(text);
    module.inline("f").unwrap_or_else(|error| panic!("{text}: {error}"));
    module
}

#[test]
fn calls_are_inlined_as_written() {
    for [text, expected] in INLINED {
        let mut result = inlined(text);
        assert_eq!(ptx_instr::parse_lenient(result.to_string()).0, result);
        assert!(result.check().is_empty(), "{}", result.check());
        result.items.retain(|item| !matches!(item, Item::Function(function) if function.name == "f"));
        assert_eq!(result.to_ptx(), module(expected).to_ptx());
    }
}

#[test]
fn one_call_is_picked_and_the_callers_comments_stay() {
    let mut module = module(".func f() { brkpt; ret; }\n.entry k()\n{\n  // one\n  call f;\n  call  f; // two\n}\n");
    let mut seen = 0;
    let is_first = |caller: &ptx_instr::Function, _: &_, callee: Option<&ptx_instr::Name>| {
        assert_eq!((caller.name.as_str(), callee.unwrap().as_str()), ("k", "f"));
        seen += 1;
        seen == 1
    };
    assert_eq!(module.inline_calls(is_first).unwrap(), 1);
    let text = module.to_string();
    assert!(text.contains("brkpt;\n  }\n  // one\n  call  f; // two\n"), "{text}");
}

#[test]
fn what_cannot_be_inlined_is_refused_with_the_reason() {
    let shared =
        ".func f(.param .b32 a) {} .entry j() { .param .b32 p; st.param.b32 [p], 1; call f, (p); call f, (p); }";
    let deep = format!(".func f() {{ {} {} }}", "{".repeat(127), "}".repeat(127));
    let large = format!(".func f() {{ {} }} .entry j() {{ {} }}", "trap;".repeat(2100), "call f;".repeat(2100));
    let cases: [(&str, EditErrorKind, &str); 16] = [
        (".extern .func f();", NotFound, "the module does not have its body"),
        (".weak .func f(); .func f() {}", Unsupported, "it is `.weak`"),
        (".func f(); .func g() { call f; } .func f() { call g; }", Unsupported, "it is recursive"),
        (".func f() { .reg .u64 a; alloca.u64 a, 8; }", Unsupported, "takes stack space"),
        (".func f() { pasted; }", Unsupported, "has no facts about its effects"),
        (".func f() { .reg .u64 a; ld.param.u64 a, [a]; }", Unsupported, "has no meaning without the call"),
        (".func f() {} .entry j() { .reg .u64 a; t: .callprototype _ (); call a, t; }", Unsupported, "is indirect"),
        (".func f(.reg .b32 a) {}", Mismatch, "a list of 0 where the function has 1"),
        (
            ".func f(.reg .b32 a) {} .entry j() { .reg .b64 x; call f, (x); }",
            Mismatch,
            "8 bytes where the function has 4",
        ),
        (".func f(.reg .b32 a) {} .entry j() { call f, (1.5); }", Mismatch, "`1.5` cannot be passed"),
        (shared, Unsupported, "its `p` serves several calls"),
        (&deep, Unsupported, "nest over 128 deep"),
        (&large, Unsupported, "over 4194304 statements"),
        (".func f() { newer; }", Unparsed, "`newer;` could not be parsed"),
        (".func f(.param .b32 a) {} .entry j() { .param .b32 p; newer p; call f, (p); }", Unparsed, "`newer p;`"),
        (".global .u32 v; .func f() { st.u32 [v], 1; } .entry j() { .newer v; call f; }", Unparsed, "`.newer v;`"),
    ];
    let spec = Spec::load([("", "pasted;")]).unwrap();
    for (text, kind, reason) in cases {
        let text = format!("{HEADER}{text} .entry k() {{ call f; }}");
        let (mut module, _) = ptx_instr::parse_lenient(spec.source(&text));
        let error = module.inline_calls(|_, _, _| true).unwrap_err();
        assert!(error.kind() == kind && error.to_string().contains(reason), "{reason}: {error}");
        assert_eq!(module.to_string(), text);
    }
    assert_eq!(module("").inline("f").unwrap_err().kind(), NotFound);
    assert_eq!(module(".func f() {} .entry k() { call.newer f; }").inline("f").unwrap_err().kind(), Unparsed);
}

#[test]
#[ignore = "needs ptxas"]
fn the_written_results_assemble() {
    for [text, _] in INLINED {
        let module = inlined(&text.replace("newer.op;", ""));
        ptxas::assemble(module.to_bytes(), module.target()).unwrap_or_else(|it| panic!("{text}: {it:?}"));
    }
}

/// A kernel that stores what `body` leaves in `x`.
fn storing(name: &str, body: &str) -> String {
    format!(
        ".visible .entry {name}(.param .u64 out) {{ .reg .b64 x, at; {body} ld.param.u64 at, [out]; st.global.b64 [at], x; }}\n"
    )
}

/// A function and a body that pass 16 bytes in and out in pieces of random types, and the value that they leave in `x`.
fn shuffled_bytes(seed: u64) -> (String, String, u64) {
    const TYPES: [&str; 11] = ["u8", "s8", "b8", "u16", "s16", "u32", "s32", "f32", "b32", "u64", "f64"];
    let mut rng = fastrand::Rng::with_seed(seed);
    let mut piece = |whole: Option<usize>| {
        let ty = if whole.is_some() { "b64" } else { TYPES[rng.usize(..TYPES.len())] };
        let bytes = ty[1..].parse::<usize>().unwrap() / 8;
        (ty, bytes, whole.unwrap_or(bytes * rng.usize(..16 / bytes)), rng.u64(..))
    };
    let load = |memory: &[u8; 16], ty: &str, bytes: usize, offset: usize| {
        let is_negative = ty.starts_with('s') && memory[offset + bytes - 1] > 127;
        let mut value = [if is_negative { 255 } else { 0 }; 8];
        value[..bytes].copy_from_slice(&memory[offset..offset + bytes]);
        u64::from_le_bytes(value)
    };
    let (mut argument, mut result) = ([0; 16], [0; 16]);
    let (mut caller, mut callee) = (String::new(), String::new());
    for whole in [Some(0), Some(8), None, None, None] {
        let (ty, bytes, offset, value) = piece(whole);
        argument[offset..offset + bytes].copy_from_slice(&value.to_le_bytes()[..bytes]);
        caller += &format!("mov.b64 w, {value:#x}; st.param.{ty} [p+{offset}], w; ");
    }
    for whole in [Some(0), Some(8), None, None, None] {
        let ((from, from_bytes, source, _), (to, bytes, target, _)) = (piece(None), piece(whole));
        let value = load(&argument, from, from_bytes, source);
        result[target..target + bytes].copy_from_slice(&value.to_le_bytes()[..bytes]);
        callee += &format!("ld.param.{from} w, [a+{source}]; st.param.{to} [r+{target}], w; ");
    }
    caller += &format!("call (q), f{seed}, (p); mov.b64 x, 0; ");
    let mut mixed = 0;
    for _ in 0..4 {
        let (ty, bytes, offset, _) = piece(None);
        mixed ^= load(&result, ty, bytes, offset);
        caller += &format!("ld.param.{ty} w, [q+{offset}]; xor.b64 x, x, w; ");
    }
    let array = ".param .align 8 .b8";
    let function = format!(".func ({array} r[16]) f{seed}({array} a[16]) {{ .reg .b64 w; {callee} ret; }}");
    (function, format!("{array} p[16], q[16]; .reg .b64 w; {caller}"), mixed)
}

/// ptxas does not inline. But it folds constants, so an inlined call with constant arguments must give the machine code
/// of its result alone.
#[test]
#[ignore = "needs ptxas"]
fn ptxas_folds_inlined_calls_to_their_results() {
    let written = [
        (
            ".func (.reg .s64 r) absolute(.reg .s64 a) { .reg .pred x; mov.s64 r, a; setp.ge.s64 x, a, 0; @x ret; neg.s64 r, a; ret; }",
            ".reg .b64 y; call (x), absolute, (-5); call (y), absolute, (7); mad.lo.u64 x, x, 10, y;",
            57,
        ),
        (
            ".func (.param .b64 r) next(.reg .b64 a) { add.u64 a, a, 1; st.param.b64 [r], a; }",
            ".reg .b64 y; .reg .pred p; mov.b64 y, 3; call (x), next, (y); setp.eq.u64 p, y, 3;
             @!p call (x), next, (100); @p call (x), next, (x); mad.lo.u64 x, x, 10, y;",
            53,
        ),
        (
            ".func (.reg .v2 .b32 r) swap(.param .b64 a) { ld.param.v2.b32 {r.y, r.x}, [a]; }",
            "call (x), swap, (0x100000002);",
            0x2_0000_0001,
        ),
        (
            ".func (.param .f32 r) double(.param .f32 a) { .reg .f32 x; ld.param.f32 x, [a]; add.f32 x, x, x; st.param.f32 [r], x; }",
            ".param .f32 p; call (p), double, (1.5); .reg .b32 y; ld.param.b32 y, [p]; { .param .f32 p; st.param.b32 [p], y;
             call (p), double, (p); ld.param.b32 y, [p]; } cvt.u64.u32 x, y;",
            0x40C0_0000,
        ),
    ];
    let written = written.into_iter().map(|(function, body, value)| (function.into(), body.into(), value));
    let count = if std::env::var_os("PTX_EXHAUSTIVE").is_some() { 300 } else { 12 };
    let (mut text, mut expected) = (String::new(), String::new());
    for (index, (function, body, value)) in written.chain(cubin::seeds(count).map(shuffled_bytes)).enumerate() {
        text += &(function + &storing(&format!("k{index}"), &body));
        expected += &storing(&format!("k{index}"), &format!("mov.b64 x, {value:#x};"));
    }
    let mut result = module(&text);
    result.inline_calls(|_, _, _| true).unwrap();
    result.items.retain(|item| !matches!(item, Item::Function(function) if !function.is_kernel()));
    let machine_code = |module: Module| Cubin::assemble(module.to_bytes(), "sm_90", &["-O3"]).unwrap().bytes();
    assert!(machine_code(result) == machine_code(module(&expected)));
}

#[test]
#[ignore = "needs ptxas and the corpus"]
fn corpus_files_assemble_after_inlining() {
    let (mut assembled, mut others, mut calls) = (0, 0, 0);
    for (path, original) in corpus_sample(6, |text| text.contains("call")) {
        let mut module = original.clone();
        let mut refused = Vec::new();
        // Each error names a call, whose callee is then left out.
        let count = loop {
            let mut names = Vec::new();
            let outcome = module.inline_calls(|_, call, callee| {
                let has_body = callee.and_then(|name| original.function(name)).is_some_and(|it| it.body.is_some());
                names.push((call.span, callee.cloned()));
                has_body && !refused.contains(&callee.cloned())
            });
            let error = match outcome {
                Ok(count) => break count,
                Err(error) => error,
            };
            println!("{path}: {error}");
            let culprit = names.into_iter().find(|(span, _)| *span == ptx_instr::Spanned::span(&error));
            refused.push(culprit.unwrap_or_else(|| panic!("{path}: {error}")).1);
        };
        if count > 0 && still_assembles(&path, &original, &module) {
            assembled += 1;
            calls += count;
        } else if count > 0 {
            others += 1;
        }
    }
    println!("{assembled} assemble, with {calls} calls inlined; this ptxas refuses {others} even before");
    assert!(assembled > others);
}

#[test]
fn each_copy_inherits_the_errors_of_its_callee() {
    let text = ".func f(.reg .u32 x) { add.f64 x, x, x; } .entry k() { call f, (1); call f, (2); }";
    let parsed = module(text);
    // Linked code has no spans, by which an error could be traced to its function.
    let mut linked = module("");
    linked.link(&parsed).unwrap();
    for mut module in [parsed, linked] {
        let errors = module.check().len();
        assert_eq!(module.inline("f").unwrap(), 2);
        assert!(errors > 0 && module.check().len() == 3 * errors, "{}", module.check());
    }
}
