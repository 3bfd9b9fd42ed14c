//! `popc`.

crate::ptx_instr! {
    popc.type  d, a;

    .type = { .b32, .b64 };
}
