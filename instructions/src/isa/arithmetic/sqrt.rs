//! Computes the square root of a number.

builtin_ptx_instr! {
    Approx: sqrt.approx{.ftz}.f32  d, a;
    F32:    sqrt.rnd{.ftz}.f32     d, a;
    F64:    sqrt.rnd.f64           d, a;

    .rnd = { .rn, .rz, .rm, .rp };

    // The spelling before PTX ISA 1.4.
    Legacy: sqrt.type  d, a;

    LegacyType: .type = { .f32, .f64 };

    #![operands(d: out type; a: type)]
    #![effects(none)]
    #![requires(1.4 if .approx || (.rnd && .f32))]
    #![requires(sm_20 if .rnd && !(.rn && .f64))]

    for Legacy { #[rule(version < 1.4, "a rounding (or, for `.f32`, `.approx`) is required from PTX ISA 1.4 on")] }
}
