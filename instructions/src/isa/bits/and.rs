//! `and`.

crate::ptx_instr! {
    and.type d, a, b;

    .type = { .pred, .b16, .b32, .b64 };
}
