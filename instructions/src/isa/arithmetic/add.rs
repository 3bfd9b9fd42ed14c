//! `add`.

crate::ptx_instr! {
    add.type1        d, a, b;
    add{.sat}.type2  d, a, b;

    .type1 = { .u16, .u64,
               .s16, .s64 };

    .type2 = { .u32, .u16x2, .u8x4,
               .s32, .s16x2, .s8x4 };

    ------------------------------------------------------------
    add.cc.type  d, a, b;

    .type = { .u32, .s32, .u64, .s64 };

    ------------------------------------------------------------
    add{.rnd}{.ftz}{.sat}.f32  d, a, b;
    add{.rnd}{.ftz}.f32x2      d, a, b;
    add{.rnd}.f64              d, a, b;

    .rnd = { .rn, .rz, .rm, .rp };

    ------------------------------------------------------------
    add{.rnd}{.ftz}{.sat}.f16   d, a, b;
    add{.rnd}{.ftz}{.sat}.f16x2 d, a, b;

    add{.rnd}.bf16   d, a, b;
    add{.rnd}.bf16x2 d, a, b;

    .rnd = { .rn };

    ------------------------------------------------------------
    add{.rnd}{.sat}.cdtype.atype  d, a, c;

    add{.rnd}.dtype2.atype2.ctype2   d, a, c;
    add.rz.ftz.dtype3.atype3.ctype2  d, a, c;
    add.rz.dtype4.atype3.ctype2      d, a, c;

    .atype = { .f16, .bf16 };
    .cdtype = { .f32 };
    .atype2 = { .f16x2, .bf16x2 };
    .dtype2 = .ctype2 = .atype3 = { .f32x2 };
    .dtype3 = { .f16x2 };
    .dtype4 = { .bf16x2 };
    .rnd   = { .rn, .rz, .rm, .rp };

    ------------------------------------------------------------
    add{.rnd}{.satfinite}.cdtype.atype  d, a, c;

    .cdtype = { .e5m2x4, .e4m3x4 };
    .atype  = { .e5m2x4, .e4m3x4, .e3m2x4, .e2m3x4, .e2m1x4, .e2m1p4x4, .ue8m0x4 };
    .rnd    = { .rn };
}
