//! `clz`.

crate::ptx_instr! {
    clz.type  d, a;

    .type = { .b32, .b64 };
}
