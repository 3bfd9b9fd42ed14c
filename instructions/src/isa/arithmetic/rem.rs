//! `rem`.

crate::ptx_instr! {
    rem.type  d, a, b;

    .type = { .u16, .u32, .u64,
              .s16, .s32, .s64 };
}
