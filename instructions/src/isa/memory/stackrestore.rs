//! `stackrestore`.

crate::ptx_instr! {
    stackrestore.type  a;

    .type = { .u32, .u64 };
}
