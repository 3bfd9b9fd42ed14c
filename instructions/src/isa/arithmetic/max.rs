//! `max`.

crate::ptx_instr! {
    max.type1         d, a, b;
    max{.relu}.type2  d, a, b;

    .type1 = { .u16, .u32, .u64,
               .u16x2, .u8x4, .s16, .s64 };
    .type2 = { .s16x2, .s32, .s8x4 };

    ------------------------------------------------------------
    max{.ftz}{.NaN}{.xorsign.abs}.f32  d, a, b;
    max{.ftz}{.NaN}{.abs}.f32          d, a, b, c;
    max.f64                            d, a, b;

    ------------------------------------------------------------
    max{.ftz}{.NaN}{.xorsign.abs}.f16      d, a, b;
    max{.ftz}{.NaN}{.xorsign.abs}.f16x2    d, a, b;
    max{.NaN}{.xorsign.abs}.bf16           d, a, b;
    max{.NaN}{.xorsign.abs}.bf16x2         d, a, b;
}
