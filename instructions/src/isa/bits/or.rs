//! `or`.

crate::ptx_instr! {
    or.type d, a, b;

    .type = { .pred, .b16, .b32, .b64 };
}
