//! Shifts a value to the left.

builtin_ptx_instr! {
    shl.type d, a, b;

    .type = { .b16, .b32, .b64 };

    #![operands(d: out .type; a: .type; b: .u32)]
    #![effects(none)]
    #![computes(d = a << b)]
}
