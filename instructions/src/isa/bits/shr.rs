//! Shifts a value to the right, filling with the sign bit if the type is signed.

builtin_ptx_instr! {
    shr.type d, a, b;

    .type = { .b16, .b32, .b64,
              .u16, .u32, .u64,
              .s16, .s32, .s64 };

    #![operands(d: out .type; a: .type; b: .u32)]
    #![effects(none)]
    #![computes(d = a >> b)]
}
