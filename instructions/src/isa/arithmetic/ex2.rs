//! Approximates 2 raised to a power.

builtin_ptx_instr! {
    F32:    ex2.approx{.ftz}.f32  d, a;

    // The spelling before PTX ISA 1.4.
    Legacy: ex2.f32  d, a;

    F16:    ex2.approx.atype     d, a;
    Bf16:   ex2.approx.ftz.btype d, a;

    F16Type:  .atype = { .f16,  .f16x2}
    Bf16Type: .btype = { .bf16, .bf16x2}

    #![operands(d: out type; a: type)]
    #![effects(none)]

    for F32 { #[requires(1.4)] }
    for Legacy { #[rule(version < 1.4, "`.approx` is required from PTX ISA 1.4 on")] }
    for F16 { #[requires(7.0, sm_75)] }
    for Bf16 { #[requires(7.8, sm_90)] }
}
