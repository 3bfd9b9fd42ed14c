//! `fma`.

crate::ptx_instr! {
    fma.rnd{.ftz}{.sat}.f32  d, a, b, c;
    fma.rnd{.ftz}.f32x2      d, a, b, c;
    fma.rnd.f64              d, a, b, c;

    .rnd = { .rn, .rz, .rm, .rp };

    ------------------------------------------------------------
    fma.rnd{.ftz}{.sat}.f16     d, a, b, c;
    fma.rnd{.ftz}{.sat}.f16x2   d, a, b, c;
    fma.rnd{.ftz}.relu.f16      d, a, b, c;
    fma.rnd{.ftz}.relu.f16x2    d, a, b, c;
    fma.rnd{.relu}.bf16         d, a, b, c;
    fma.rnd{.relu}.bf16x2       d, a, b, c;
    fma.rnd.oob.{relu}.type     d, a, b, c;

    .rnd = { .rn };

    ------------------------------------------------------------
    fma{.rnd}{.sat}.cdtype.abtype  d, a, b, c;
    fma{.rnd}.dtype.atype.btype.ctype d, a, b, c;

    .abtype = { .f16, .bf16 };
    .cdtype = { .f32 };
    .atype  = { .f16x2, .bf16x2 };
    .btype  = .ctype = .dtype = { .f32x2 };
    .rnd    = { .rn, .rz, .rm, .rp };

    ------------------------------------------------------------
    fma{.rnd}{.satfinite}.cdtype.atype.btype  d, a, b, c;

    .cdtype = { .e5m2x4, .e4m3x4 };
    .atype  = .btype = { .e5m2x4, .e4m3x4, .e3m2x4, .e2m3x4, .e2m1x4, .e2m1p4x4, .ue8m0x4 };
    .rnd    = { .rn };
}
