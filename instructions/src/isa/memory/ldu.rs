//! `ldu`.

crate::ptx_instr! {
    ldu{.ss}.type      d, [a];
    ldu{.ss}.vec.type  d, [a];

    .ss   = { .global };
    .vec  = { .v2, .v4 };
    .type = { .b8, .b16, .b32, .b64, .b128,
              .u8, .u16, .u32, .u64,
              .s8, .s16, .s32, .s64,
                         .f32, .f64 };
}
