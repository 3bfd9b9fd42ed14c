//! `stacksave`.

crate::ptx_instr! {
    stacksave.type  d;

    .type = { .u32, .u64 };
}
