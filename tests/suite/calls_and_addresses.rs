//! The checker on calls, parameters and addresses.

use std::collections::HashSet;

use ptx_instr::{Inst, InstructionSet};
use ptx_instr_tests::differential::{self, Generator, Trial};
use ptx_instr_tests::ptxas;

const PRELUDE: &str = "
    .version 9.0
    .target sm_90
    .address_size 64
    .extern .func none();
    .extern .func (.param .b32 r) scalar(.param .u32 x);
    .extern .func bytes(.param .align 8 .b8 x[8]);
    .extern .func variadic(.param .b32 x, .param .align 8 .b8 rest[]);
    .global .u64 table[1] = {scalar};
    .global .u32 word, words[4];
    .global .attribute(.unified(1, 2)) .u32 everywhere;
    .global .texref image;
    .entry kernel() { ret; }";
const KERNEL: &str = ".entry host(.param .u32 input)";
const FUNCTION: &str = ".func (.param .b32 output) host(.param .u32 input)";
const LOCALS: &str = "
    .reg .pred p; .reg .b32 r; .reg .f32 f; .reg .b64 rd;
    proto: .callprototype _ (.param .b32 _);
    targets: .calltargets none, bytes;";

/// Each statement with a part of its first message, which is empty if ptxas accepts it.
#[track_caller]
fn expect(host: &str, cases: &[(&str, &str)]) {
    for (statement, part) in cases {
        let module = ptx_instr::parse(format!("{PRELUDE}\n{host} {{ {LOCALS}\n{statement}\nret; }}")).unwrap();
        let faults = module.check();
        let message = faults.first().map_or("", |fault| fault.message());
        assert!(message.contains(part) && message.is_empty() == part.is_empty(), "{statement} gives: {message}");
    }
}

#[test]
fn a_call_fits_its_callee() {
    let cases = [
        ("call (r), scalar, (1);", ""),
        ("call (_), scalar, (r);", ""),
        ("call scalar, (1);", "`scalar` returns 1 result, but the call has 0"),
        ("call none, (r);", "`none` takes 0 arguments, but the call has 1"),
        ("call (r), scalar, (f);", "takes a `.u32`, but `f` is a `.f32`"),
        ("call (r), scalar, (1.0);", "takes a `.u32`"),
        ("call (rd), scalar, (r);", "returns a `.b32`, but `rd` is a `.b64`"),
        ("call (r), scalar, (word);", "`word` cannot be an argument"),
        ("call (r), scalar, (input);", "`input` cannot be an argument"),
        (".param .align 8 .b32 a[2]; call bytes, (a);", ""),
        (".param .align 4 .b8 a[8]; call bytes, (a);", "8 bytes with `.align 4`"),
        (".param .align 8 .b8 a[16]; call bytes, (a);", "16 bytes"),
        ("call bytes, (rd);", "takes a `.param` array"),
        ("call variadic, (1);", ""),
        (".param .align 8 .b8 a[24]; call variadic, (1, a);", ""),
        ("call kernel;", "a kernel cannot be called"),
    ];
    expect(KERNEL, &cases);
}

#[test]
fn an_indirect_call_fits_all_that_it_may_call() {
    let cases = [
        ("call rd, (r), proto;", ""),
        ("call (r), rd, (r), table;", ""),
        ("call rd, (rd), proto;", "takes a `.b32`"),
        ("call rd, table;", "`scalar` takes 1 argument"),
        ("call rd, targets;", "`bytes` takes 1 argument"),
        ("call rd, words;", "not a table of functions"),
        ("call rd, (r);", "must say what it calls"),
        ("call none, proto;", "takes no prototype"),
        ("call f, (r), proto;", "cannot hold the address of a function"),
    ];
    expect(KERNEL, &cases);
}

#[test]
fn parameters_go_one_way() {
    let cases = [
        ("@p ld.param::func.u32 r, [input];", ""),
        ("@p st.param.b32 [output], r;", ""),
        ("st.param.u32 [input], r;", "cannot be written"),
        ("ld.param.b32 r, [output];", "cannot be read back"),
        (".param .b32 a; @p st.param.b32 [a], r;", "cannot have a guard"),
        (".param .b32 a; ld.param::entry.b32 r, [a];", "use `.param::func`"),
        (".param .b32 a; mov.u64 rd, a;", "no address to take"),
    ];
    expect(FUNCTION, &cases);
    expect(KERNEL, &[("ld.param::func.u32 r, [input];", "in a kernel")]);
}

#[test]
fn addresses_and_handles() {
    let cases = [
        ("ld.shared.u32 r, [r];", ""),
        ("ld.global.u32 r, [r];", "has 64 bits"),
        ("mov.u32 r, word;", "has 64 bits"),
        ("cvta.global.u32 r, r;", "has 64 bits"),
        ("ld.global.u32 r, words[r];", ""),
        ("ld.global.u32 r, word[0];", "not an array"),
        ("ld.global.u32 r, words[f];", "an index must be an integer"),
        ("ld.global.u32 r, [everywhere].unified;", ""),
        ("ld.global.u32 r, [word].unified;", "is not declared with"),
        ("mov.u64 rd, image;", ""),
        ("mov.b64 rd, image;", "needs the type `.u64`"),
        ("txq.width.b32 r, [image+4];", "takes no offset"),
    ];
    expect(KERNEL, &cases);
}

#[test]
fn a_32_bit_module_has_32_bit_addresses() {
    let text = ".version 3.1\n.target sm_20\n.global .u32 word;
        .entry host() { .reg .b32 r; mov.u32 r, word; cvta.global.u32 r, r; ld.u32 r, [r]; ret; }";
    assert!(ptx_instr::parse(text).unwrap().check().is_empty());
}

#[test]
fn the_address_of_a_kernel_needs_sm_35() {
    let check = |target: &str| {
        let text = format!(".version 3.1\n.target {target}\n.entry host() {{ .reg .b64 r; mov.u64 r, host; ret; }}");
        ptx_instr::parse(text).unwrap().check().is_empty()
    };
    assert_eq!((check("sm_30"), check("sm_35")), (false, true));
}

#[test]
fn some_instructions_refuse_a_narrow_address_and_others_widen_it() {
    let refusal = "has 64 bits in this module";
    let cases = [
        ("mbarrier.init.b64 [r], 1;", refusal),
        ("mbarrier.inval.b64 [r];", refusal),
        ("mbarrier.init.shared.b64 [r], 1;", ""),
        ("prefetch.L1 [r];", refusal),
        ("prefetch.local.L1 [r];", ""),
        ("prefetch.tensormap [r];", ""),
        ("prefetchu.L1 [r];", refusal),
        ("applypriority.global.L2::evict_normal [r], 128;", refusal),
        ("discard.L2 [r], 128;", refusal),
        ("createpolicy.range.L2::evict_first.b64 rd, [r], 1, 2;", ""),
        ("cp.async.mbarrier.arrive.b64 [r];", ""),
    ];
    expect(KERNEL, &cases);
}

#[test]
fn a_call_fits_every_member_of_a_long_list() {
    let faults = |last: &str| {
        let mut text = String::from(".version 9.0\n.target sm_90\n.address_size 64\n");
        for index in 0..64 {
            let parameter = |bit: u32| format!(".param .{}32 a{bit}", if index >> bit & 1 == 0 { 'b' } else { 'u' });
            text += &format!(".extern .func f{index}({});\n", (0..6).map(parameter).collect::<Vec<_>>().join(", "));
        }
        let names: String = (0..64).map(|index| format!("f{index}, ")).collect();
        text += &format!(".extern .func last({last});\n");
        text += &format!(".entry k() {{ .reg .b64 p; .reg .u32 r; list: .calltargets {names} last;");
        text += "call p, (r, r, r, r, r, r), list; }";
        ptx_instr::parse(text).unwrap().check().iter().map(|fault| fault.message().to_owned()).collect::<Vec<_>>()
    };
    let ending_in =
        |ty: &str| (0..5).map(|at| format!(".param .b32 a{at}, ")).collect::<String>() + ".param " + ty + " z";
    assert_eq!(faults(&ending_in(".s32")), [""; 0]);
    assert_eq!(faults(&ending_in(".f32")), ["the callee takes a `.f32`, but `r` is a `.u32`"]);
    assert_eq!(faults(""), ["`last` takes 0 arguments, but the call has 6"]);
}

/// Modules with a prototype in a body, each with a part of its first message, which is empty if ptxas accepts it.
const BODY_PROTOTYPES: [(&str, &str); 12] = [
    (".func h() { .func f(); } .entry k() { call f; } .func f() { trap; }", ""),
    (".entry k() { { .func f(); } call f; } .func f() { trap; }", ""),
    (".entry k() { call f; .func f(); } .func f() { trap; }", "`f` is not declared"),
    (".func h() { .func f(); } .global .u64 t[1] = {f}; .func f() { trap; }", ""),
    (".func h() { .func h(); }", ""),
    (".func f() { ret; } .func h() { .func f(); }", "a prototype after its definition"),
    (".global .u32 f; .func h() { .extern .func f(); }", "`f` is declared twice"),
    (".func h() { .extern .func f(); } .global .u32 f;", "`f` is declared twice"),
    (".func h() { .reg .b32 f; .extern .func f(); }", "`f` is declared twice"),
    (".func h() { .extern .func f(); .reg .b32 f; mov.b32 f, 1; }", ""),
    (".func h() { .reg .b32 f; { .extern .func f(); mov.b32 f, 1; } }", ""),
    (".func f() { ret; } .func h() { .func g(); } .alias g, f; .entry k() { call g; }", ""),
];

fn with_header(items: &str) -> String {
    format!(".version 9.0\n.target sm_90\n.address_size 64\n{items}\n")
}

#[test]
fn a_prototype_in_a_body_declares_its_function_at_module_scope() {
    for (items, part) in BODY_PROTOTYPES {
        let faults = ptx_instr::parse(with_header(items)).unwrap().check();
        let message = faults.first().map_or("", |fault| fault.message());
        assert!(message.contains(part) && message.is_empty() == part.is_empty(), "{items} gives: {message}");
    }
    let mut module = ptx_instr::parse(with_header(BODY_PROTOTYPES[0].0)).unwrap();
    module.rename("f", "g").unwrap();
    let renamed = ptx_instr::parse(with_header(&BODY_PROTOTYPES[0].0.replace(" f", " g"))).unwrap();
    assert_eq!(module.items, renamed.items);
}

#[test]
#[ignore = "needs ptxas"]
fn ptxas_scopes_a_prototype_in_a_body_alike() {
    for (items, part) in BODY_PROTOTYPES {
        assert_eq!(ptxas::assemble(with_header(items), "sm_90".parse().ok()).is_ok(), part.is_empty(), "{items}");
    }
}

#[test]
#[ignore = "needs ptxas"]
fn ptxas_refuses_a_narrow_address_in_the_same_forms() {
    let mut generator = Generator::new(1);
    let mut trials = Vec::new();
    for form in Inst::forms().into_iter().filter(|form| form.line().contains('[')) {
        // The first instance for each address and state space.
        let mut tried = HashSet::new();
        for _ in 0..12 {
            let trial = generator.valid(form);
            for (at, wide) in trial.line.match_indices("[%rd1") {
                let (before, after) = (&trial.line[..at], &trial.line[at + wide.len()..]);
                if tried.insert((
                    before.matches('[').count(),
                    [".global", ".shared", ".local", ".const", ".param", ".tensormap"].map(|it| before.contains(it)),
                )) {
                    trials.push(Trial { line: format!("{before}[%r3{after}"), ..trial.clone() });
                }
            }
        }
    }
    let report = differential::compare(trials);
    assert!(report.valid > 0 && report.invalid > 0 && report.disagreements.is_empty(), "{report}");
}
