//! Inverts every bit of a value.

crate::ptx_instr! {
    #![operands(d: out .type; a: .type)]

    not.type d, a;

    .type = { .pred, .b16, .b32, .b64 };
}
