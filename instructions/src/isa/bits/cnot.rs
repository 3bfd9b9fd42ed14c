//! Gives 1 for zero, and 0 for any other value.

crate::ptx_instr! {
    #![operands(d: out .type; a: .type)]

    cnot.type d, a;

    .type = { .b16, .b32, .b64 };
}
