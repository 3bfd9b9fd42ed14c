//! Extracts `c` bits of `a` from position `b` on, and extends them by the type's sign.

builtin_ptx_instr! {
    bfe.type  d, a, b, c;

    .type = { .u32, .u64,
              .s32, .s64 };

    #![operands(d: out .type; a: .type; b, c: .u32)]
    #![effects(none)]
    #![computes(d = extend(a >> (b & 255), c & 255) if signed(.type); d = low(a >> (b & 255), c & 255))]
    #![requires(2.0, sm_20)]
    #![rule(value(b) >= 0 && value(b) <= 255, "the position must be from 0 to 255")]
    #![rule(value(c) >= 0 && value(c) <= 255, "the length must be from 0 to 255")]
}
