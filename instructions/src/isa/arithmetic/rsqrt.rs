//! Approximates the reciprocal of the square root of a number.

builtin_ptx_instr! {
    F32:    rsqrt.approx{.ftz}.f32  d, a;
    F64:    rsqrt.approx{.ftz}.f64  d, a;

    // The spelling before PTX ISA 1.4.
    Legacy: rsqrt.type  d, a;

    LegacyType: .type = { .f32, .f64 };

    #![operands(d: out type; a: type)]
    #![effects(none)]
    #![requires(1.4 if .approx)]

    for F64 { #[requires(4.0, sm_20 if .ftz)] }
    for Legacy { #[rule(version < 1.4, "`.approx` is required from PTX ISA 1.4 on")] }
}
