//! Picks one of two values by a predicate.

builtin_ptx_instr! {
    selp.type d, a, b, c;

    .type = { .b16, .b32, .b64,
              .u16, .u32, .u64,
              .s16, .s32, .s64,
                    .f32, .f64 };

    #![operands(d: out .type; a, b: .type; c: .pred)]
    #![effects(none)]
    #![computes(d = select(c, a, b))]
}
