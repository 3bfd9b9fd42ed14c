//! Computes the reciprocal of a number.

builtin_ptx_instr! {
    Approx:    rcp.approx{.ftz}.f32  d, a;
    F32:       rcp.rnd{.ftz}.f32     d, a;

    // The manual has no `.ftz` here; ptxas takes it.
    F64:       rcp.rnd{.ftz}.f64     d, a;

    .rnd = { .rn, .rz, .rm, .rp };

    ApproxF64: rcp.approx.ftz.f64  d, a;

    // The spelling before PTX ISA 1.4.
    Legacy:    rcp.type  d, a;

    LegacyType: .type = { .f32, .f64 };

    #![operands(d: out type; a: type)]
    #![effects(none)]
    #![requires(1.4 if {.approx, .rnd})]
    #![requires(sm_20 if .rnd && !(.rn && .f64))]

    for ApproxF64 { #[requires(2.1, sm_20)] }
    for Legacy { #[rule(version < 1.4, "a rounding or `.approx` is required from PTX ISA 1.4 on")] }
}
