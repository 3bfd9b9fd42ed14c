//! Inverts every bit of a value.

builtin_ptx_instr! {
    not.type d, a;

    .type = { .pred, .b16, .b32, .b64 };

    #![operands(d: out .type; a: .type)]
    #![effects(none)]
    #![computes(d = !a)]
}
