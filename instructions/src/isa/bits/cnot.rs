//! Gives 1 for zero, and 0 for any other value.

builtin_ptx_instr! {
    cnot.type d, a;

    .type = { .b16, .b32, .b64 };

    #![operands(d: out .type; a: .type)]
    #![effects(none)]
    #![computes(d = (a == 0) & 1)]
}
