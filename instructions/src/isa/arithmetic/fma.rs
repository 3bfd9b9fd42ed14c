//! Multiplies two floating-point numbers and adds a third, rounding only once.

builtin_ptx_instr! {
    F32:        fma.rnd{.ftz}{.sat}.f32  d, a, b, c;
    F32x2:      fma.rnd{.ftz}.f32x2      d, a, b, c;
    F64:        fma.rnd.f64              d, a, b, c;

    Rnd: .rnd = { .rn, .rz, .rm, .rp };

    F16:        fma.rnd{.ftz}{.sat}{.relu}.f16    d, a, b, c;
    F16x2:      fma.rnd{.ftz}{.sat}{.relu}.f16x2  d, a, b, c;

    Nearest: .rnd = { .rn };

    Bf16:       fma.rnd{.relu}.bf16         d, a, b, c;
    Bf16x2:     fma.rnd{.relu}.bf16x2       d, a, b, c;

    // The manual misplaces a dot (`.oob.{relu}`), leaves `.type` undefined, and lacks `.sat`.
    Oob:        fma.rnd.oob{.sat}{.relu}.type  d, a, b, c;

    // The manual has only `.rn`; ptxas takes every rounding for bfloat16.
             .rnd  = { .rn, .rz, .rm, .rp };
    OobType: .type = { .f16, .f16x2, .bf16, .bf16x2 };

    // In these two forms the manual makes `.rnd` optional; ptxas demands it.
    Mixed:      fma.rnd{.sat}.cdtype.abtype      d, a, b, c;
    MixedF32x2: fma.rnd.dtype.atype.btype.ctype  d, a, b, c;

    HalfType:  .abtype = { .f16, .bf16 };
    F32Type:   .cdtype = { .f32 };
    Half2Type: .atype  = { .f16x2, .bf16x2 };
    F32x2Type: .btype  = .ctype = .dtype = { .f32x2 };
               .rnd    = { .rn, .rz, .rm, .rp };

    // Beyond the manual, ptxas takes a vector of any length for each operand.
    Fp8x4:      fma{.rnd}{.satfinite}.cdtype.atype.btype  d, a, b, c;

    Fp8x4Type:  .cdtype = { .e5m2x4, .e4m3x4 };
    NarrowType: .atype  = .btype = { .e5m2x4, .e4m3x4, .e3m2x4, .e2m3x4, .e2m1x4, .e2m1p4x4, .ue8m0x4 };
                .rnd    = { .rn };

    #![operands(d: out type; a, b, c: type)]
    #![effects(none)]

    for F32 { #[requires(2.0, sm_20)] }
    for F32x2 { #[requires(8.6, sm_100)] }
    for F64 {
        #[requires(1.4)]
        #[requires(sm_13 if {.rm, .rp})]
    }
    for Oob {
        #[rule({.f16, .f16x2} => .rn)]
        #[rule(.sat => {.f16, .f16x2})]
    }
    for F16, F16x2, Oob { #[rule(.sat => !.relu)] }
    for F16, F16x2, Bf16, Bf16x2, Oob {
        #[requires(4.2, sm_53)]
        #[requires(7.0, sm_80 if {.relu, .bf16, .bf16x2})]
        #[requires(8.1, sm_90 if .oob)]
    }
    for Mixed {
        #[requires(8.6, sm_100)]
        #[operands(a, b: .abtype)]
    }
    for MixedF32x2 {
        #[requires(9.4, sm_107f)]
        #[operands(a: .atype)]
    }
    for Fp8x4 {
        #[requires(9.4, sm_100a | sm_103a)]
        #[operands(d: out type | [type | _; _]; a: .atype | [.atype; _]; b: .btype | [.btype; _]; c: type | [type; _])]
    }
}
