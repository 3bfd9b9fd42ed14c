//! Adds to `c` the absolute difference of two integers.

builtin_ptx_instr! {
    sad.type  d, a, b, c;

    .type = { .u16, .u32, .u64,
              .s16, .s32, .s64 };

    #![operands(d: out type; a, b, c: type)]
    #![effects(none)]
    #![computes(d = max(a - b, b - a) + c)]
}
