//! Adds two numbers, or two packed vectors lane by lane.

crate::ptx_instr! {
    #![operands(d: out type; a, b: type)]
    #![requires(1.4 if .ftz)]

    /// The integer types that cannot saturate.
    #[name = Int]
    add.type1        d, a, b;

    /// The integer types that can saturate, with or without `.sat`.
    #[name = IntSat]
    #[requires(8.0, sm_90 if {.u16x2, .s16x2})]
    #[requires(9.2, sm_107f | sm_120f if {.u8x4, .s8x4} || (.sat && !.s32))]
    add{.sat}.type2  d, a, b;

    #[name = IntType]
    .type1 = { .u16, .u64,
               .s16, .s64 };

    #[name = IntSatType]
    .type2 = { .u32, .u16x2, .u8x4,
               .s32, .s16x2, .s8x4 };

    ------------------------------------------------------------
    #[name = Cc]
    #[requires(1.2)]
    #[requires(4.3, sm_20 if {.u64, .s64})]
    add.cc.type  d, a, b;

    #[name = CcType]
    .type = { .u32, .s32, .u64, .s64 };

    ------------------------------------------------------------
    #![requires(sm_20 if .f32 && {.rm, .rp})]
    #![requires(sm_13 if .f64 && {.rm, .rp})]
    #![requires(8.6, sm_100 if .f32x2)]

    #[name = F32]   add{.rnd}{.ftz}{.sat}.f32  d, a, b;
    #[name = F32x2] add{.rnd}{.ftz}.f32x2      d, a, b;
    #[name = F64]   add{.rnd}.f64              d, a, b;

    #[name = Rnd]
    .rnd = { .rn, .rz, .rm, .rp };

    ------------------------------------------------------------
    #![requires(4.2, sm_53)]
    #![requires(7.8, sm_90 if {.bf16, .bf16x2})]

    #[name = F16]   add{.rnd}{.ftz}{.sat}.f16   d, a, b;
    #[name = F16x2] add{.rnd}{.ftz}{.sat}.f16x2 d, a, b;

    #[name = Bf16]   add{.rnd}.bf16   d, a, b;
    #[name = Bf16x2] add{.rnd}.bf16x2 d, a, b;

    #[name = Nearest]
    .rnd = { .rn };

    ------------------------------------------------------------
    #![requires(9.4, sm_107f if .f32x2)]

    #[name = Mixed]
    #[requires(8.6, sm_100)]
    #[operands(a: .atype; c: .cdtype)]
    add{.rnd}{.sat}.cdtype.atype  d, a, c;

    #[name = MixedF32x2]
    #[operands(a: .atype2; c: .ctype2)]
    add{.rnd}.dtype2.atype2.ctype2     d, a, c;

    // In these two forms the manual demands `.rz`; ptxas does not.
    #[name = MixedF16x2]
    #[operands(a, c: .f32x2)]
    add{.rz}.ftz.dtype3.atype3.ctype2  d, a, c;

    #[name = MixedBf16x2]
    #[operands(a, c: .f32x2)]
    add{.rz}.dtype4.atype3.ctype2      d, a, c;

    #[name = HalfType]   .atype  = { .f16, .bf16 };
    #[name = F32Type]    .cdtype = { .f32 };
    #[name = Half2Type]  .atype2 = { .f16x2, .bf16x2 };
    #[name = F32x2Type]  .dtype2 = .ctype2 = .atype3 = { .f32x2 };
    #[name = F16x2Type]  .dtype3 = { .f16x2 };
    #[name = Bf16x2Type] .dtype4 = { .bf16x2 };
    .rnd = { .rn, .rz, .rm, .rp };

    ------------------------------------------------------------
    // Beyond the manual, ptxas takes a vector of any length for each operand.
    #[name = Fp8x4]
    #[requires(9.4, sm_100a | sm_103a)]
    #[operands(d: out type | [type | _; _]; a: .atype | [.atype; _]; c: type | [type; _])]
    add{.rnd}{.satfinite}.cdtype.atype  d, a, c;

    #[name = Fp8x4Type]  .cdtype = { .e5m2x4, .e4m3x4 };
    #[name = NarrowType] .atype  = { .e5m2x4, .e4m3x4, .e3m2x4, .e2m3x4, .e2m1x4, .e2m1p4x4, .ue8m0x4 };
    .rnd = { .rn };
}
