//! Computes the bitwise exclusive OR of two values.

builtin_ptx_instr! {
    xor.type d, a, b;

    .type = { .pred, .b16, .b32, .b64 };

    #![operands(d: out .type; a, b: .type)]
    #![effects(none)]
    #![computes(d = a ^ b)]
}
