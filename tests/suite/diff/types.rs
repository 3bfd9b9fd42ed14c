//! Types that make no difference to the machine code.

use ptx_instr_tests::cubin::Cubin;

use super::{changed_lines, compare};

/// Two statements, and whether ptxas gives the same code for them. `h`, `r` and `d` have 16, 32 and 64 bits.
const PAIRS: &[(&str, &str, bool)] = &[
    ("ld.global.f32 r0, [a];", "ld.global.b32 r0, [a];", true),
    ("ld.global.nc.s32 r0, [a];", "ld.global.nc.u32 r0, [a];", true),
    ("@p ldu.global.f64 d0, [a];", "@p ldu.global.s64 d0, [a];", true),
    ("ld.shared.v2.f32 {r0, r1}, [a];", "ld.shared.v2.b32 {r0, r1}, [a];", true),
    ("ld.param.u64 d0, [q];", "ld.param.b64 d0, [q];", true),
    ("ld.global.u8 r0, [a];", "ld.global.b8 r0, [a];", true),
    ("ld.global.u32 d0, [a];", "ld.global.b32 d0, [a];", true),
    ("ld.global.s8 r0, [a];", "ld.global.u8 r0, [a];", false),
    ("ld.global.s16 h0, [a];", "ld.global.b16 h0, [a];", false),
    ("ld.global.s32 d0, [a];", "ld.global.u32 d0, [a];", false),
    ("ld.global.v2.s32 {d0, d1}, [a];", "ld.global.v2.b32 {d0, d1}, [a];", false),
    ("ld.global.u16 r0, [a];", "ld.global.u32 r0, [a];", false),
    ("st.global.f64 [a], d0;", "st.global.b64 [a], d0;", true),
    ("st.global.u8 [a], r0;", "st.global.b8 [a], r0;", true),
    ("st.global.s8 [a], r0;", "st.global.b8 [a], r0;", false),
    ("st.global.f32 [a], 1.0;", "st.global.u32 [a], 1065353216;", true),
    ("st.global.s32 [a], -1;", "st.global.b32 [a], 0xFFFFFFFF;", true),
    ("st.global.f32 [a], 1.0;", "st.global.u32 [a], 1;", false),
    ("st.global.f64 [a], 0f3F800000;", "st.global.f64 [a], 1.0;", false),
    ("st.global.L2::cache_hint.f32 [a], r0, d0;", "st.global.L2::cache_hint.b32 [a], r0, d0;", true),
    (
        "st.global.L2::cache_hint.b8 [a], r0, 0x12F0000000000000;",
        "st.global.L2::cache_hint.b8 [a], r0, 0x14F0000000000000;",
        false,
    ),
    ("mov.u32 r0, %tid.x;", "mov.b32 r0, %tid.x;", true),
    ("@p mov.u16 h0, -1;", "@p mov.b16 h0, 0xFFFF;", true),
    ("@p mov.s16 h0, -1;", "@p mov.b16 h0, -1;", false),
    ("@p mov.f32 r0, r1;", "@p mov.b32 r0, r1;", false),
    ("@p mov.f32 r0, 0f3FC00000;", "@p mov.b32 r0, 0f3FC00000;", false),
    ("@p mov.f64 d0, d1;", "@p mov.b64 d0, d1;", false),
    ("selp.s32 r0, 1, 0, p;", "selp.b32 r0, 1, 0, p;", true),
    ("selp.f64 d0, d0, d1, p;", "selp.b64 d0, d0, d1, p;", false),
    ("shr.s32 r0, r0, 1;", "shr.b32 r0, r0, 1;", false),
    ("atom.global.add.f32 r0, [a], r1;", "atom.global.add.u32 r0, [a], r1;", false),
];

/// A kernel in which every register has a value that ptxas cannot know, and is used after `statement`.
fn around(statement: &str) -> String {
    format!(
        ".version 8.8\n.target sm_90\n.address_size 64\n.entry k(.param .u64 q) {{
            .reg .pred p; .reg .b16 h<2>; .reg .b32 r<2>; .reg .b64 a, d<2>;
            ld.param.u64 a, [q]; setp.eq.u64 p, a, 5;
            ld.global.v2.b16 {{h0, h1}}, [a+16]; ld.global.v2.b32 {{r0, r1}}, [a+24]; ld.global.v2.b64 {{d0, d1}}, [a+32];
            mul.lo.s16 h0, h0, h0; mul.lo.s32 r0, r0, r0; mul.lo.s64 d0, d0, d0; mul.lo.s64 d1, d1, d1;
            {statement}
            st.global.v2.b16 [a+48], {{h0, h1}}; st.global.v2.b32 [a+56], {{r0, r1}}; st.global.v2.b64 [a+64], {{d0, d1}};
        }}"
    )
}

#[test]
fn a_type_is_a_difference_only_if_the_machine_code_differs() {
    for &(old, new, is_same) in PAIRS {
        assert_eq!(compare(&around(old), &around(new)).is_empty(), is_same, "{old} and {new}");
    }
}

#[test]
fn a_line_is_shown_with_the_type_that_was_written() {
    let diff = compare(&around("st.global.f32 [a], 0f3F800000;"), &around("st.global.u32 [a+4], 7;"));
    assert_eq!(changed_lines(&diff), ["-st.global.f32 [a], 0f3F800000;", "+st.global.u32 [a+4], 7;"]);
}

#[test]
#[ignore = "needs ptxas"]
fn ptxas_gives_the_same_code_for_just_those_pairs() {
    let code = |statement| Cubin::assemble(around(statement), "sm_90", &[]).unwrap().bytes();
    let wrong: Vec<_> = PAIRS.iter().filter(|(old, new, is_same)| (code(old) == code(new)) != *is_same).collect();
    assert!(wrong.is_empty(), "{wrong:#?}");
}
