//! Divides one number by another.

builtin_ptx_instr! {
    Int:    div.type  d, a, b;

    IntType: .type = { .u16, .u32, .u64,
                       .s16, .s32, .s64 };

    Approx: div.approx{.ftz}.f32  d, a, b;
    Full:   div.full{.ftz}.f32    d, a, b;
    F32:    div.rnd{.ftz}.f32     d, a, b;
    F64:    div.rnd.f64           d, a, b;

    .rnd = { .rn, .rz, .rm, .rp };

    // The spelling before PTX ISA 1.4.
    Legacy: div.type  d, a, b;

    LegacyType: .type = { .f32, .f64 };

    #![head(.full)]
    #![operands(d: out type; a, b: type)]
    #![effects(none)]

    for Approx, Full, F32, F64 {
        #[requires(1.4 if .f32)]
        #[requires(sm_20 if .rnd && !(.rn && .f64))]
    }
    for Legacy {
        #[rule(version < 1.4, "a rounding (or, for `.f32`, `.approx` or `.full`) is required from PTX ISA 1.4 on")]
    }
    for Int { #[computes(d = a / b)] }
}
