//! Approximates 2 raised to a power.

crate::ptx_instr! {
    #![operands(d: out type; a: type)]

    #[name = F32]
    #[requires(1.4)]
    ex2.approx{.ftz}.f32  d, a;

    // The spelling before PTX ISA 1.4.
    #[name = Legacy]
    #[rule(version < 1.4, "`.approx` is required from PTX ISA 1.4 on")]
    ex2.f32  d, a;

    ------------------------------------------------------------
    #[name = F16]
    #[requires(7.0, sm_75)]
    ex2.approx.atype     d, a;

    #[name = Bf16]
    #[requires(7.8, sm_90)]
    ex2.approx.ftz.btype d, a;

    #[name = F16Type]  .atype = { .f16,  .f16x2}
    #[name = Bf16Type] .btype = { .bf16, .bf16x2}
}
