//! Shifts a value to the left.

crate::ptx_instr! {
    #![operands(d: out .type; a: .type; b: .u32)]

    shl.type d, a, b;

    .type = { .b16, .b32, .b64 };
}
