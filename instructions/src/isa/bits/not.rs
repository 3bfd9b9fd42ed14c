//! `not`.

crate::ptx_instr! {
    not.type d, a;

    .type = { .pred, .b16, .b32, .b64 };
}
