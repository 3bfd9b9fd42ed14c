//! Computes the square root of a number.

crate::ptx_instr! {
    #![operands(d: out type; a: type)]
    #![requires(1.4 if .approx || (.rnd && .f32))]
    #![requires(sm_20 if .rnd && !(.rn && .f64))]

    #[name = Approx] sqrt.approx{.ftz}.f32  d, a;
    #[name = F32]    sqrt.rnd{.ftz}.f32     d, a;
    #[name = F64]    sqrt.rnd.f64           d, a;

    .rnd = { .rn, .rz, .rm, .rp };

    ------------------------------------------------------------
    // The spelling before PTX ISA 1.4.
    #[name = Legacy]
    #[rule(version < 1.4, "a rounding (or, for `.f32`, `.approx`) is required from PTX ISA 1.4 on")]
    sqrt.type  d, a;

    #[name = LegacyType]
    .type = { .f32, .f64 };
}
