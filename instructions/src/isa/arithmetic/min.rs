//! `min`.

crate::ptx_instr! {
    min.type1         d, a, b;
    min{.relu}.type2  d, a, b;

    .type1 = { .u16, .u32, .u64,
               .u16x2, .u8x4, .s16, .s64 };
    .type2 = { .s16x2, .s32, .s8x4 };

    ------------------------------------------------------------
    min{.ftz}{.NaN}{.xorsign.abs}.f32  d, a, b;
    min{.ftz}{.NaN}{.abs}.f32          d, a, b, c;
    min.f64                            d, a, b;

    ------------------------------------------------------------
    min{.ftz}{.NaN}{.xorsign.abs}.f16      d, a, b;
    min{.ftz}{.NaN}{.xorsign.abs}.f16x2    d, a, b;
    min{.NaN}{.xorsign.abs}.bf16           d, a, b;
    min{.NaN}{.xorsign.abs}.bf16x2         d, a, b;
}
