//! `brev`.

crate::ptx_instr! {
    brev.type  d, a;

    .type = { .b32, .b64 };
}
