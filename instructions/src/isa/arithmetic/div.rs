//! Divides one number by another.

crate::ptx_instr! {
    #![head(.full)]
    #![operands(d: out type; a, b: type)]

    #[name = Int]
    div.type  d, a, b;

    #[name = IntType]
    .type = { .u16, .u32, .u64,
              .s16, .s32, .s64 };

    ------------------------------------------------------------
    #![requires(1.4 if .f32)]
    #![requires(sm_20 if .rnd && !(.rn && .f64))]

    #[name = Approx] div.approx{.ftz}.f32  d, a, b;
    #[name = Full]   div.full{.ftz}.f32    d, a, b;
    #[name = F32]    div.rnd{.ftz}.f32     d, a, b;
    #[name = F64]    div.rnd.f64           d, a, b;

    .rnd = { .rn, .rz, .rm, .rp };

    ------------------------------------------------------------
    // The spelling before PTX ISA 1.4.
    #[name = Legacy]
    #[rule(version < 1.4, "a rounding (or, for `.f32`, `.approx` or `.full`) is required from PTX ISA 1.4 on")]
    div.type  d, a, b;

    #[name = LegacyType]
    .type = { .f32, .f64 };
}
