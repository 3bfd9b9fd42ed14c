//! `multimem.red.async`.

crate::ptx_instr! {
    multimem.red.async.sem.scope{.ss}.op.type [a], b;

    .sem   = { .release };
    .scope = { .gpu, .sys };
    .ss    = { .global };
    .op    = { .add };
    .type  = { .u32, .s32, .u64 };
}
