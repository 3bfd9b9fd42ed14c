//! `xor`.

crate::ptx_instr! {
    xor.type d, a, b;

    .type = { .pred, .b16, .b32, .b64 };
}
