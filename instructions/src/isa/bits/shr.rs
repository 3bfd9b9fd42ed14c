//! `shr`.

crate::ptx_instr! {
    shr.type d, a, b;

    .type = { .b16, .b32, .b64,
              .u16, .u32, .u64,
              .s16, .s32, .s64 };
}
