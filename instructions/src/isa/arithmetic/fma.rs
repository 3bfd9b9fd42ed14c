//! Multiplies two floating-point numbers and adds a third, rounding only once.

crate::ptx_instr! {
    #![operands(d: out type; a, b, c: type)]

    #[name = F32]
    #[requires(2.0, sm_20)]
    fma.rnd{.ftz}{.sat}.f32  d, a, b, c;

    #[name = F32x2]
    #[requires(8.6, sm_100)]
    fma.rnd{.ftz}.f32x2      d, a, b, c;

    #[name = F64]
    #[requires(1.4)]
    #[requires(sm_13 if {.rm, .rp})]
    fma.rnd.f64              d, a, b, c;

    #[name = Rnd]
    .rnd = { .rn, .rz, .rm, .rp };

    ------------------------------------------------------------
    #![requires(4.2, sm_53)]
    #![requires(7.0, sm_80 if {.relu, .bf16, .bf16x2})]
    #![requires(8.1, sm_90 if .oob)]

    #[name = F16]       fma.rnd{.ftz}{.sat}.f16     d, a, b, c;
    #[name = F16x2]     fma.rnd{.ftz}{.sat}.f16x2   d, a, b, c;
    #[name = ReluF16]   fma.rnd{.ftz}.relu.f16      d, a, b, c;
    #[name = ReluF16x2] fma.rnd{.ftz}.relu.f16x2    d, a, b, c;

    // Not in the manual; ptxas takes it.
    #[name = OobSat]    fma.rnd.oob.sat.type        d, a, b, c;

    #[name = Nearest] .rnd  = { .rn };
    #[name = F16Type] .type = { .f16, .f16x2 };

    #[name = Bf16]      fma.rnd{.relu}.bf16         d, a, b, c;
    #[name = Bf16x2]    fma.rnd{.relu}.bf16x2       d, a, b, c;

    // The manual misplaces a dot (`.oob.{relu}`) and leaves `.type` undefined.
    #[name = Oob]
    #[rule({.f16, .f16x2} => .rn)]
    fma.rnd.oob{.relu}.type  d, a, b, c;

    // The manual has only `.rn`; ptxas takes every rounding for bfloat16.
    .rnd = { .rn, .rz, .rm, .rp };
    #[name = OobType]
    .type = { .f16, .f16x2, .bf16, .bf16x2 };

    ------------------------------------------------------------
    // In these two forms the manual makes `.rnd` optional; ptxas demands it.
    #[name = Mixed]
    #[requires(8.6, sm_100)]
    #[operands(a, b: .abtype)]
    fma.rnd{.sat}.cdtype.abtype  d, a, b, c;

    #[name = MixedF32x2]
    #[requires(9.4, sm_107f)]
    #[operands(a: .atype)]
    fma.rnd.dtype.atype.btype.ctype d, a, b, c;

    #[name = HalfType]  .abtype = { .f16, .bf16 };
    #[name = F32Type]   .cdtype = { .f32 };
    #[name = Half2Type] .atype  = { .f16x2, .bf16x2 };
    #[name = F32x2Type] .btype  = .ctype = .dtype = { .f32x2 };
    .rnd = { .rn, .rz, .rm, .rp };

    ------------------------------------------------------------
    // Beyond the manual, ptxas takes a vector of any length for each operand.
    #[name = Fp8x4]
    #[requires(9.4, sm_100a | sm_103a)]
    #[operands(d: out type | [type | _; _]; a: .atype | [.atype; _]; b: .btype | [.btype; _]; c: type | [type; _])]
    fma{.rnd}{.satfinite}.cdtype.atype.btype  d, a, b, c;

    #[name = Fp8x4Type]  .cdtype = { .e5m2x4, .e4m3x4 };
    #[name = NarrowType] .atype  = .btype = { .e5m2x4, .e4m3x4, .e3m2x4, .e2m3x4, .e2m1x4, .e2m1p4x4, .ue8m0x4 };
    .rnd = { .rn };
}
