//! `mul`.

crate::ptx_instr! {
    mul.mode.type  d, a, b;

    .mode = { .hi, .lo, .wide };
    .type = { .u16, .u32, .u64,
              .s16, .s32, .s64 };

    ------------------------------------------------------------
    mul{.rnd}{.ftz}{.sat}.f32  d, a, b;
    mul{.rnd}{.ftz}.f32x2      d, a, b;
    mul{.rnd}.f64              d, a, b;

    .rnd = { .rn, .rz, .rm, .rp };

    ------------------------------------------------------------
    mul{.rnd}{.ftz}{.sat}.f16   d, a, b;
    mul{.rnd}{.ftz}{.sat}.f16x2 d, a, b;

    mul{.rnd}.bf16   d, a, b;
    mul{.rnd}.bf16x2 d, a, b;

    .rnd = { .rn };

    ------------------------------------------------------------
    mul.ftz.rz.dtype1.atype1.ctype1 d, a, c;
    mul.rz.dtype2.atype1.ctype1 d, a, c;
    mul.dtype3.atype2.ctype2 d, a, c;
    mul.dtype4.atype3.ctype3 d, a, c;

    .dtype1 = { .f16x2 }
    .dtype2 = { .bf16x2 }
    .atype1 = .ctype1 = { .f32x2 }
    .dtype3 = .atype2 = { .bf16x2 }
    .ctype2 = { .f16x2 }
    .dtype4 = .atype3 = { .f16x2 }
    .ctype3 = { .bf16x2 }

    ------------------------------------------------------------
    mul{.rnd}{.satfinite}.dtype.atype.ctype  d, a, c;

    .dtype  = { .e5m2x4, .e4m3x4 };
    .atype  = .ctype = { .e5m2x4, .e4m3x4, .e3m2x4, .e2m3x4, .e2m1x4, .e2m1p4x4, .ue8m0x4 };
    .rnd    = { .rn };
}
