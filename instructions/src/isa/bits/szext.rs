//! `szext`.

crate::ptx_instr! {
    szext.mode.type  d, a, b;

    .mode = { .clamp, .wrap };
    .type = { .u32, .s32 };
}
