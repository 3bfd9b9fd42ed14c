//! `remove_dead_code`. `flow/generated.rs` also holds it against a naive pass.

mod against_ptxas;

use std::fs;

use ptx_instr::edit::DeadCodeOptions;
use ptx_instr_tests::fixtures;

const HEADER: &str = ".version 9.0\n.target sm_90\n.address_size 64\n";

/// Items before and after the pass. All of them assemble.
const CASES: [(&str, &str); 15] = [
    (".entry k() { .reg .b64 a, b, c<9>; .local .b32 d; mov.u64 a, d; st.u32 [b], 0; }", ".entry k() { .reg .b64 b; st.u32 [b], 0; }"),
    (".entry k() { { .reg .b32 x; { mov.u32 x, 1; } } {} kept: ret; gone: ret; }", ".entry k() { {} kept: ret; }"),
    (
        ".entry k() { .pragma \"nounroll\"; ret; L: .pragma \"nounroll\"; .pragma \"enable_smem_spilling\"; bra L; }",
        ".entry k() { .pragma \"nounroll\"; ret; .pragma \"enable_smem_spilling\"; }",
    ),
    (".func g(); .func f() { call g; } .func g() { call f; } .extern .func e(); .entry k() {}", ".entry k() {}"),
    (
        ".func f() {} .entry k() { .reg .b64 a; mov.u64 a, f; ret; T: .calltargets f; P: .callprototype _ (); call a, T; }",
        ".entry k() { ret; }",
    ),
    (".shared .u32 a; .extern .global .u32 b; .extern .const .u32 c; .extern .shared .b8 s[];", ""),
    (".func f() {} .global .u64 a = f; .global .u32 r<2>; .const .u32 c; .global .texref t; .global .surfref s;", "="),
    (".func f() {} .global .u64 a = f; .visible .global .u64 b = a; .weak .func w() {} .visible .func v() {}", "="),
    (".global .attribute(.managed) .u32 m; .common .global .u32 c;", "="),
    (".visible .func f() {} .visible .func g(); .alias g, f;", "="),
    (".func f() {} .func g(); .alias g, f; .entry k() { call g; }", "="),
    (".func f0() {} .func f1() {} .func f2() {} .entry k() { .reg .b64 a; T: .calltargets f<2>; call a, T; }",
     ".func f0() {} .func f1() {} .entry k() { .reg .b64 a; T: .calltargets f<2>; call a, T; }"),
    (".func f() { .extern .func e(); } .entry k() { call e; }", ".extern .func e(); .entry k() { call e; }"),
    (
        ".global .u32 v; .func f() { .local .b32 depot; ret; gone: ret; named: ret; } .func g() {} .func h(.param .b32 p) {}
        .section .debug_info { .b64 v\n .b64 named\n .b64 depot\n .b64 p\n }",
        ".global .u32 v; .func f() { .local .b32 depot; ret; named: } .func h(.param .b32 p) {}
        .section .debug_info { .b64 v\n .b64 named\n .b64 depot\n .b64 p\n }",
    ),
    (
        ".file 1 \"a\" .func f() { .loc 1 2 3\n ret; } .entry k() { .loc 1 9 9, function_name s, inlined_at 1 2 3\n ret; }
        .section .debug_str { s: .b8 0 }",
        ".file 1 \"a\" .entry k() { .loc 1 2 3\n .loc 1 9 9, function_name s, inlined_at 1 2 3\n ret; }
        .section .debug_str { s: .b8 0 }",
    ),
];

fn parse(items: &str) -> ptx_instr::Module {
    ptx_instr::parse_lenient(format!("{HEADER}{items}\n")).0
}

fn cleaned(items: &str) -> ptx_instr::Module {
    let mut module = parse(items);
    module.remove_dead_code();
    module
}

fn marked_files() -> [String; 2] {
    ["flow/liveness.ptx", "flow/traps.ptx"].map(|name| fs::read_to_string(fixtures::path(name)).unwrap())
}

/// The constants of four digits after the first line.
fn marks(text: &str) -> Vec<&str> {
    text.split_once('\n')
        .unwrap()
        .1
        .split(|it: char| !it.is_alphanumeric())
        .filter(|word| word.len() == 4 && word.parse::<u32>().is_ok())
        .collect()
}

#[test]
fn marked_instructions_stay_or_go() {
    for text in marked_files() {
        let mut module = ptx_instr::parse(&text).unwrap();
        module.remove_dead_code();
        let needed: Vec<_> = marks(&text).into_iter().filter(|mark| mark.starts_with('1')).collect();
        assert!(needed.len() > 10 && module.check().is_empty());
        assert_eq!(marks(&module.to_string()), needed);
    }
}

#[test]
fn declarations_and_functions_go_unless_something_names_them() {
    for (before, after) in CASES {
        let module = cleaned(before);
        assert_eq!(module, parse(if after == "=" { before } else { after }), "{before}\n{module}");
        assert_eq!(ptx_instr::parse(module.to_string()).unwrap(), module, "{module}");
        assert!(module.check().is_empty(), "{module}");
    }
}

#[test]
fn unparsed_text_keeps_its_function_and_all_that_it_may_name() {
    for items in [
        ".entry k() { .reg .b32 x; mov.u32 x, 1; ret; novel; }",
        ".func f() {} .global .u32 v; .entry k() { novel f, v; }",
        ".func f0() {} .entry k() { .novel f<1>; }",
        ".func f() { ret; L: } .novel L;",
        ".reg .b33 x; .entry k() { mov.u32 x, 1; }",
        ".reg .b32 x; .entry k() { mov.u32 x, 1; mov.u32 x, 2; }",
        ".func f() { ret; L: }\n@@DWARF .quad L",
    ] {
        assert_eq!(cleaned(items).to_string(), format!("{HEADER}{items}\n"));
    }
}

#[test]
fn the_text_of_what_stays_is_kept() {
    let lines = [
        ".func unused() { ret; }",
        "// the kernel",
        ".entry  k( ) {",
        "\t.reg .b32\tx; // one",
        "\tmov.u32\tx,1;",
        "\tmov.u32\tx,0x2;  /* two */",
        "\tst.u32\t[0],x;",
        "}",
    ];
    let expected = [&lines[1..4], &lines[5..]].concat().join("\n");
    assert_eq!(cleaned(&lines.join("\n")).to_string(), format!("{HEADER}{expected}\n"));
}

#[test]
fn variables_that_the_host_could_look_up_go_on_request() {
    let mut module = parse(".func f() {} .global .u64 pointer = f; .global .u32 other; .global .texref t;");
    let mut options = DeadCodeOptions::default();
    options.unused_variables = true;
    module.remove_dead_code_with(options, |name| name == "pointer");
    assert_eq!(module, parse(".func f() {} .global .u64 pointer = f;"));

    let mut module = parse(".func f() {} .func g() {} .global .u32 v;");
    module.remove_dead_code_except(|name| name == "f");
    assert_eq!(module, parse(".func f() {} .global .u32 v;"));
}

#[test]
fn a_function_alone_keeps_what_the_module_may_name() {
    let mut module =
        parse(".reg .b32 g; .func f() { .reg .b32 x; .local .b32 l; mov.u32 x, 1; mov.u32 g, 1; ret; L: ret; }");
    module.function_mut("f").unwrap().remove_dead_code();
    assert_eq!(module, parse(".reg .b32 g; .func f() { .local .b32 l; mov.u32 g, 1; ret; L: }"));
}

/// A thread skips the functions that others take, but must see what their bodies declare for the module.
#[test]
fn threads_see_the_prototypes_in_bodies_that_they_skip() {
    let kernels = |after_call: &str| -> String {
        let kernel = |index| {
            format!(
                ".entry a{index}() {{ .extern .func stop{index}() .noreturn; }}
                .entry b{index}() {{ call stop{index}; {after_call} }}"
            )
        };
        (0..200).map(kernel).collect()
    };
    let mut options = DeadCodeOptions::default();
    for parallel in [false, true] {
        options.parallel = parallel;
        let mut module = parse(&kernels("brkpt;"));
        let pool = rayon::ThreadPoolBuilder::new().num_threads(4).build().unwrap();
        pool.install(|| module.remove_dead_code_with(options, |_| false));
        assert!(module == parse(&kernels("")), "{module}");
    }
}
