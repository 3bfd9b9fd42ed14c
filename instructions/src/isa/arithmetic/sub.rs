//! Subtracts one number from another, or two packed vectors lane by lane.

builtin_ptx_instr! {
    Int:         sub{.cc}{.sat}.type  d, a, b;

    IntType: .type = { .u16, .u32, .u64, .u8x4,
                       .s16, .s32, .s64, .s8x4 };

    F32:         sub{.rnd}{.ftz}{.sat}.f32  d, a, b;
    F32x2:       sub{.rnd}{.ftz}.f32x2      d, a, b;
    F64:         sub{.rnd}.f64              d, a, b;

    Rnd: .rnd = { .rn, .rz, .rm, .rp };

    F16:         sub{.rnd}{.ftz}{.sat}.f16    d, a, b;
    F16x2:       sub{.rnd}{.ftz}{.sat}.f16x2  d, a, b;
    Bf16:        sub{.rnd}.bf16               d, a, b;
    Bf16x2:      sub{.rnd}.bf16x2             d, a, b;

    Nearest: .rnd = { .rn };

    Mixed:       sub{.rnd}{.sat}.cdtype.atype    d, a, c;
    MixedF32x2:  sub{.rnd}.dtype2.atype2.ctype2  d, a, c;

    // In these two forms the manual demands `.rz`; ptxas does not.
    MixedF16x2:  sub{.rz}.ftz.dtype3.atype3.ctype2  d, a, c;
    MixedBf16x2: sub{.rz}.dtype4.atype3.ctype2      d, a, c;

    HalfType:   .atype  = { .f16, .bf16 };
    F32Type:    .cdtype = { .f32 };
    Half2Type:  .atype2 = { .f16x2, .bf16x2 };
    F32x2Type:  .dtype2 = .ctype2 = .atype3 = { .f32x2 };
    F16x2Type:  .dtype3 = { .f16x2 };
    Bf16x2Type: .dtype4 = { .bf16x2 };
                .rnd    = { .rn, .rz, .rm, .rp };

    // Beyond the manual, ptxas takes a vector of any length for each operand.
    Fp8x4:       sub{.rnd}{.satfinite}.cdtype.atype  d, a, c;

    Fp8x4Type:  .cdtype = { .e5m2x4, .e4m3x4 };
    NarrowType: .atype  = { .e5m2x4, .e4m3x4, .e3m2x4, .e2m3x4, .e2m1x4, .e2m1p4x4, .ue8m0x4 };
                .rnd    = { .rn };

    #![operands(d: out type; a, b: type)]
    #![effects(writes_carry if .cc)]
    #![requires(1.4 if .ftz)]

    for Int {
        #[computes(d = a - b if !{.sat, .u8x4, .s8x4})]
        #[requires(1.3 if .cc)]
        #[requires(4.3, sm_20 if .cc && {.u64, .s64})]
        #[requires(9.2, sm_107f | sm_120f if {.u8x4, .s8x4})]
        #[rule(.sat => {.s32, .u8x4, .s8x4})]
        #[rule(.cc => {.u32, .s32, .u64, .s64})]
        #[rule(.cc => !.sat)]
    }
    for F32, F32x2, F64 {
        #[requires(sm_20 if .f32 && {.rm, .rp})]
        #[requires(sm_13 if .f64 && {.rm, .rp})]
        #[requires(8.6, sm_100 if .f32x2)]
    }
    for F16, F16x2, Bf16, Bf16x2 {
        #[requires(4.2, sm_53)]
        #[requires(7.8, sm_90 if {.bf16, .bf16x2})]
    }
    for Mixed {
        #[requires(8.6, sm_100)]
        #[operands(a: .atype; c: .cdtype)]
    }
    for MixedF32x2 { #[operands(a: .atype2; c: .ctype2)] }
    for MixedF16x2, MixedBf16x2 { #[operands(a, c: .f32x2)] }
    for Mixed, MixedF32x2, MixedF16x2, MixedBf16x2 { #[requires(9.4, sm_107f if .f32x2)] }
    for Fp8x4 {
        #[requires(9.4, sm_100a | sm_103a)]
        #[operands(d: out type | [type | _; _]; a: .atype | [.atype; _]; c: type | [type; _])]
    }
}
