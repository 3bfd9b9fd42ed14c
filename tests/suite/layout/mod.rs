//! Sizes, parameter offsets and shared memory. `against_ptxas` holds the values here against ptxas itself.

mod against_ptxas;
mod generate;

use ptx_instr::ast::Declaration;

fn module(target: &str, items: &str) -> String {
    format!(".version 9.4\n.target {target}\n.address_size 64\n{items}\n")
}

const MIXED: &str = ".param .u8 a, .param .u64 .ptr .global .align 256 b, .param .u8 c, .param .texref t, \
    .param .align 1 .u32 d, .param .u16 .align 16 e, .param .align 64 .b8 f[128], .param .f16 g[3], \
    .param .align 128 .b8 h[1], .param .b128 i";

/// A target, a kernel's parameters, and their offsets.
const OFFSETS: &[(&str, &str, &[u64])] = &[
    ("sm_100", MIXED, &[0, 8, 16, 20, 20, 24, 64, 192, 256, 272]),
    ("sm_90", MIXED, &[0, 8, 16, 20, 20, 24, 48, 176, 240, 256]),
    ("sm_80", ".param .align 256 .b8 a[256]", &[160]),
    ("sm_90", ".param .align 256 .b8 a[256]", &[240]),
    ("sm_100", ".param .align 256 .b8 a[256]", &[0]),
    ("sm_120", ".param .u8 a, .param .align 1024 .b8 b[1]", &[0, 1024]),
    // A long list moves, but only before sm_90.
    ("sm_80", ".param .align 64 .b8 a[4352]", &[32]),
    ("sm_80", ".param .align 64 .b8 a[4353]", &[0]),
    ("sm_90", ".param .align 64 .b8 a[8192]", &[48]),
    // Its length counts the padding as from 0, and leaves textures out.
    ("sm_80", ".param .u8 a, .param .align 64 .b8 b[4289]", &[0, 64]),
    ("sm_80", ".param .align 64 .b8 a[1], .param .texref t, .param .b8 b[4351]", &[32, 36, 36]),
    ("sm_100", ".param .u8 a, .param .align 64 .surfref s, .param .u8 b", &[0, 64, 64]),
    ("sm_100", ".param .u8 a, .param .v4 .f32 v[2], .param .u8 b", &[0, 16, 48]),
];

#[test]
fn offsets_depend_on_the_target_and_on_the_length_of_the_list() {
    for (target, list, expected) in OFFSETS {
        let module = ptx_instr::parse(module(target, &format!(".entry k({list}) {{ ret; }}"))).unwrap();
        let offsets: Vec<_> = module.kernel_layouts()[0].parameters.iter().map(|it| it.offset).collect();
        assert_eq!(offsets, *expected, "{target}: {list}");
    }
}

/// A target, a module's items in which `USE x;` stands for a store to `x`, and each kernel's shared memory.
const SHARED: &[(&str, &str, &[u64])] = &[
    // Variables with linkage, and those of functions with linkage, come first.
    ("sm_80", ".shared .align 1024 .b8 g[1024]; .visible .entry k() { .shared .b8 l; USE g; USE l; }", &[2048]),
    ("sm_80", ".shared .align 1024 .b8 g[1024]; .entry k() { .shared .b8 l; USE g; USE l; }", &[1025]),
    ("sm_90", ".shared .align 64 .b8 g; .visible .shared .b8 v; .entry k() { USE g; USE v; }", &[65]),
    // Module scope comes before functions, and a function counts from its prototype.
    ("sm_90", ".func f() { .shared .align 64 .b8 a; USE a; } .shared .b8 g; .entry k() { call f; USE g; }", &[65]),
    ("sm_90", ".func f(); .entry k() { .shared .b8 l; USE l; call f; } .func f() { .shared .u64 a; USE a; }", &[9]),
    // What a body declares counts even if it is unused. It comes last: the kernel's, then by the function's name.
    ("sm_90", ".shared .b8 g[99]; .entry k() { .shared .align 64 .b8 a; { .shared .b8 b; USE b; } }", &[65]),
    ("sm_90", ".func f() { .shared .align 64 .b8 a; } .entry k() { .shared .b8 l; call f; }", &[65]),
    ("sm_90", ".func z() { .shared .b8 a; } .func f() { .shared .u64 b; } .entry k() { call z; call f; }", &[9]),
    // A range has the members that are used, and in a body one more.
    ("sm_90", ".shared .u32 g<9>; .entry k() { USE g3; USE g5; } .entry j() { .shared .u32 l<9>; USE l3; }", &[8, 8]),
    // A dynamic array pads every kernel.
    ("sm_80", ".extern .shared .align 1024 .b8 d[]; .entry k() { .shared .b8 l; USE d; USE l; }", &[1024]),
    ("sm_80", ".extern .shared .b8 d[0]; .entry k() { .shared .b8 l; USE l; } .entry j() { USE d; }", &[16, 0]),
    ("sm_80", ".extern .shared .b8 d[]; .entry k() { USE d; } .visible .shared .b8 d[7];", &[7]),
    ("sm_80", ".func f() { .shared .b8 a[5]; USE a; } .func g(); .alias g, f; .entry k() { call g; }", &[5]),
    // A pointer may lead to any function whose address is taken anywhere.
    (
        "sm_90",
        ".func f() { .shared .b8 a[5]; USE a; } .func g() { .shared .b8 b[70]; USE b; } .global .u64 table[] = {f};
        .entry k(.param .u64 q) { .reg .u64 p; ld.param.u64 p, [q]; any: .callprototype _(); call p, any; }
        .entry j() { call g; }",
        &[5, 70],
    ),
    // For a debugger, the largest alignment comes first, and a variable has one address in all kernels.
    ("sm_90, debug", ".visible .entry k() { .shared .b8 a; .shared .align 64 .b8 b; USE a; USE b; }", &[2]),
    (
        "sm_90, debug",
        ".shared .b8 g; .entry k() { .shared .align 64 .b8 l; USE g; USE l; } .entry j() { USE g; }",
        &[65, 1],
    ),
    (
        "sm_90, debug",
        ".extern .shared .b8 d[]; .entry k() { .shared .b8 l[20]; USE d; USE l; } .entry j() { USE d; }",
        &[32, 32],
    ),
];

fn shared_module(target: &str, items: &str) -> String {
    let mut parts = items.split("USE ");
    let mut text = parts.next().unwrap().to_owned();
    for part in parts {
        text += "st.volatile.shared.u8 [";
        text += &part.replacen(';', "], 1;\n", 1);
    }
    module(target, &(text + "\n.section .debug_str { .b8 0 }"))
}

#[test]
fn shared_memory_is_laid_out_in_the_order_of_ptxas() {
    for (target, items, expected) in SHARED {
        let module = ptx_instr::parse(shared_module(target, items)).unwrap();
        let bytes: Vec<_> = module.kernel_layouts().iter().map(|it| it.shared_bytes.unwrap()).collect();
        assert_eq!(bytes, *expected, "{target}: {items}");
    }
}

#[test]
fn shared_memory_counts_through_calls() {
    let text = "
        .shared .u8 flag; .shared .align 16 .b8 unused[4096]; .extern .shared .b8 dynamic[];
        .func leaf() { .shared .f64 sums[4]; .reg .b64 p; mov.u64 p, sums; call leaf; }
        .func middle() { call leaf; st.shared.u8 [flag], 1; }
        .entry both() { call middle; call leaf; }
        .entry other() { st.shared.u8 [dynamic], 1; }
        .entry huge() { .shared .u64 a[0xFFFFFFFFFFFFFFF][9]; st.shared.u8 [a], 1; }";
    let module = ptx_instr::parse(text).unwrap();
    let shared: Vec<_> = module.kernel_layouts().iter().map(|it| (it.shared_bytes, it.has_dynamic_shared)).collect();
    assert_eq!(shared, [(Some(48), false), (Some(0), true), (None, false)]);
}

#[test]
fn an_open_length_is_that_of_the_initialiser() {
    let cases = [
        (".global .u32 x[] = {1, 2};", Some(8)),
        (".global .u32 x[0] = {1, 2};", Some(8)),
        (".global .u32 x[0][3] = {{1, 2}, {3}};", Some(24)),
        (".global .v2 .u16 x[5] = {{1, 2}};", Some(20)),
        (".extern .global .u32 x[];", None),
        (".extern .global .u32 x[0];", None),
    ];
    for (text, size) in cases {
        let declaration: Declaration = text.parse().unwrap();
        assert_eq!(declaration.layout(&declaration.variables[0]).map(|it| it.size), size, "{text}");
    }
}
