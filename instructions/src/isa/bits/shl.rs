//! `shl`.

crate::ptx_instr! {
    shl.type d, a, b;

    .type = { .b16, .b32, .b64 };
}
