//! Each normalisation that `docs/limits.md` lists passes the round trip.

/// A text, and a part of what is printed for it.
const NORMALISED: &[(&str, &str)] = &[
    (".entry k() { cvt .f32.rn /* to */ .s32 a, b; }", "cvt.rn.f32.s32 a, b;"),
    (".entry k() { @!p add.sat.s32.sat a, b, c; }", "@!p add.sat.s32 a, b, c;"),
    (".entry k() { mov.u32 a, ((1 + 2) * (3)); ld.u32 a, [b + (1 << 2)]; }", "(1 + 2) * 3;"),
    (".entry k() { mov.f32 a, (.5); }", "a, .5;"),
    (".entry k() { call f, (); }", "call f;"),
    (".entry k() { cp.async.cg.shared.global [a], [b], 0x10; }", "[b], 16;"),
    (".entry k() { p: .callprototype () _; }", "p: .callprototype _ ();"),
    (".entry k() { .reg .u32 %clock; add.u32.cc %clock, 1, 2; }", "add.cc.u32 %clock"),
    (".entry k { }", "k()"),
    (".func () f .func g;", ".func f();"),
    (
        ".align 8 .attribute(.managed) .global .align 16 .attribute(.unified(1, 2)) .u8 a;",
        "(.managed, .unified(1, 2)) .align 16",
    ),
    (".global .u8 a[0x10] = {0x1, (2)}, b[WARP_SZ];", "a[16] = {0x1, 2}, b[32];"),
    (".global .u64 a = generic(b)+(1 | 2), c = 0xff((7));", "generic(b)+1 | 2, c = 0xff(7);"),
    (
        ".entry k(.align 010 .param .u64 .ptr .global .align 0x4 a) .maxntid 0x20 { }",
        ".param .align 8 .u64 .ptr .global .align 4 a",
    ),
    (".version 08.00 .target sm_090", ".version 8.0\n.target sm_90"),
    (".entry k() { .loc 1 2 3, function_name a+0, inlined_at 1 0x1 1 }", "function_name a, inlined_at 1 1 1"),
    (
        ".section .debug_x { .b8 1 .b8 2 .b32 3, 4 .b32 a+0 .b32 a+0x10 }",
        ".b8 1, 2\n    .b32 3\n    .b32 4\n    .b32 a\n    .b32 a+16",
    ),
    (".metadata_section { .metadata 0x1 { \"a\", .b32 WARP_SZ } }", ".metadata 1 { \"a\", .b32 32 }"),
];

#[test]
fn each_normalisation_is_recognised() {
    for (text, expected) in NORMALISED {
        let mut printed = String::new();
        let outcome = ptx_instr::parse_lazy(text).round_trip(|piece| printed.push_str(piece));
        assert!(outcome.is_ok() && printed.contains(expected), "{text}\n{outcome:?}\n{printed}");
    }
}

#[test]
fn generated_expressions_pass_with_any_parentheses() {
    fn expression(rng: &mut fastrand::Rng, depth: u8) -> String {
        let mut inner = || expression(rng, depth - 1);
        let [a, b, c] = if depth == 0 { return "3".into() } else { [inner(), inner(), inner()] };
        match rng.u8(..8) {
            0 => format!("{} {a}", rng.choice(["-", "+", "~", "!", "(.u64)"]).unwrap()),
            1 => format!("{a} ? {b} : {c}"),
            2..=4 => format!("({a})"),
            _ => format!("{a} {} {b}", rng.choice(["*", "/", "+", "-", "<<", "<", "==", "&", "|", "||"]).unwrap()),
        }
    }
    let mut rng = fastrand::Rng::with_seed(1);
    for _ in 0..500 {
        let value = expression(&mut rng, 4);
        let text = format!(".global .u64 a = {value}; .entry k() {{ st.u32 [a + {value}], {value}; }}");
        assert_eq!(ptx_instr::parse_lazy(&text).round_trip(|_| {}), Ok(3), "{text}");
    }
}
