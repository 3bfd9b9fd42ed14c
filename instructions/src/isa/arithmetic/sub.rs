//! `sub`.

crate::ptx_instr! {
    sub.type1        d, a, b;
    sub{.sat}.type2  d, a, b;

    .type1 = { .u16, .u32, .u64,
               .s16, .s64 };

    .type2 = { .s32, .u8x4, .s8x4 };

    ------------------------------------------------------------
    sub.cc.type  d, a, b;

    .type = { .u32, .s32, .u64, .s64 };

    ------------------------------------------------------------
    sub{.rnd}{.ftz}{.sat}.f32  d, a, b;
    sub{.rnd}{.ftz}.f32x2      d, a, b;
    sub{.rnd}.f64              d, a, b;

    .rnd = { .rn, .rz, .rm, .rp };

    ------------------------------------------------------------
    sub{.rnd}{.ftz}{.sat}.f16   d, a, b;
    sub{.rnd}{.ftz}{.sat}.f16x2 d, a, b;

    sub{.rnd}.bf16   d, a, b;
    sub{.rnd}.bf16x2 d, a, b;

    .rnd = { .rn };

    ------------------------------------------------------------
    sub{.rnd}{.sat}.cdtype.atype  d, a, c;
    sub{.rnd}.dtype2.atype2.ctype2   d, a, c;
    sub.rz.ftz.dtype3.atype3.ctype2  d, a, c;
    sub.rz.dtype4.atype3.ctype2      d, a, c;

    .atype = { .f16, .bf16 };
    .rnd   = { .rn, .rz, .rm, .rp };
    .cdtype = { .f32 };
    .atype2 = { .f16x2, .bf16x2 };
    .dtype2 = .ctype2 = .atype3 = { .f32x2 };
    .dtype3 = { .f16x2 };
    .dtype4 = { .bf16x2 };

    ------------------------------------------------------------
    sub{.rnd}{.satfinite}.cdtype.atype  d, a, c;

    .cdtype = { .e5m2x4, .e4m3x4 };
    .atype  = { .e5m2x4, .e4m3x4, .e3m2x4, .e2m3x4, .e2m1x4, .e2m1p4x4, .ue8m0x4 };
    .rnd    = { .rn };
}
