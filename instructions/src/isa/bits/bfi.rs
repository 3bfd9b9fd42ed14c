//! `bfi`.

crate::ptx_instr! {
    bfi.type  f, a, b, c, d;

    .type = { .b32, .b64 };
}
