//! Approximates the reciprocal of the square root of a number.

crate::ptx_instr! {
    #![operands(d: out type; a: type)]
    #![requires(1.4 if .approx)]

    #[name = F32] rsqrt.approx{.ftz}.f32  d, a;
    #[name = F64] rsqrt.approx.f64        d, a;

    ------------------------------------------------------------
    #[name = FtzF64]
    #[requires(4.0, sm_20)]
    rsqrt.approx.ftz.f64 d, a;

    ------------------------------------------------------------
    // The spelling before PTX ISA 1.4.
    #[name = Legacy]
    #[rule(version < 1.4, "`.approx` is required from PTX ISA 1.4 on")]
    rsqrt.type  d, a;

    #[name = LegacyType]
    .type = { .f32, .f64 };
}
