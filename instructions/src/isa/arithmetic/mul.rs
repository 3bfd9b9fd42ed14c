//! Multiplies two numbers, or two packed vectors lane by lane.

builtin_ptx_instr! {
    Int:             mul.mode.type  d, a, b;

             .mode = { .hi, .lo, .wide };
    IntType: .type = { .u16, .u32, .u64,
                       .s16, .s32, .s64 };

    F32:             mul{.rnd}{.ftz}{.sat}.f32  d, a, b;
    F32x2:           mul{.rnd}{.ftz}.f32x2      d, a, b;
    F64:             mul{.rnd}.f64              d, a, b;

    Rnd: .rnd = { .rn, .rz, .rm, .rp };

    F16:             mul{.rnd}{.ftz}{.sat}.f16    d, a, b;
    F16x2:           mul{.rnd}{.ftz}{.sat}.f16x2  d, a, b;
    Bf16:            mul{.rnd}.bf16               d, a, b;
    Bf16x2:          mul{.rnd}.bf16x2             d, a, b;

    Nearest: .rnd = { .rn };

    F16x2FromF32x2:  mul.ftz.rz.dtype1.atype1.ctype1 d, a, c;
    Bf16x2FromF32x2: mul.rz.dtype2.atype1.ctype1     d, a, c;
    Bf16x2ByF16x2:   mul.dtype3.atype2.ctype2        d, a, c;
    F16x2ByBf16x2:   mul.dtype4.atype3.ctype3        d, a, c;

    // The manual defines these one by one.
    F16x2Type:  .dtype1 = .ctype2 = .dtype4 = .atype3 = { .f16x2 }
    Bf16x2Type: .dtype2 = .dtype3 = .atype2 = .ctype3 = { .bf16x2 }
    F32x2Type:  .atype1 = .ctype1 = { .f32x2 }

    // Beyond the manual, ptxas takes a vector of any length for each operand.
    Fp8x4:           mul{.rnd}{.satfinite}.dtype.atype.ctype  d, a, c;

    Fp8x4Type:  .dtype = { .e5m2x4, .e4m3x4 };
    NarrowType: .atype = .ctype = { .e5m2x4, .e4m3x4, .e3m2x4, .e2m3x4, .e2m1x4, .e2m1p4x4, .ue8m0x4 };
                .rnd   = { .rn };

    #![head(.mode)]
    #![operands(d: out wide(type) if .wide; d: out type; a, b: type)]
    #![effects(none)]
    #![requires(1.4 if .ftz)]

    for Int {
        #[computes(d = a * b >> bits(type) if .hi; d = a * b)]
        #[rule(.wide => !{.u64, .s64})]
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
    for F16x2FromF32x2, Bf16x2FromF32x2, Bf16x2ByF16x2, F16x2ByBf16x2 {
        #[requires(9.4, sm_107f)]
        #[operands(a: .atype1; c: .ctype1; c: .ctype2; c: .ctype3)]
    }
    for Fp8x4 {
        #[requires(9.4, sm_100a | sm_103a)]
        #[operands(d: out type | [type | _; _]; a: .atype | [.atype; _]; c: .ctype | [.ctype; _])]
    }
}
