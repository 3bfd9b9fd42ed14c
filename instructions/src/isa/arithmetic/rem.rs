//! Computes the remainder of an integer division.

builtin_ptx_instr! {
    rem.type  d, a, b;

    .type = { .u16, .u32, .u64,
              .s16, .s32, .s64 };

    #![operands(d: out type; a, b: type)]
    #![effects(none)]
    #![computes(d = a % b)]
}
