//! Starts a releasing addition to every copy behind a multimem address.

builtin_ptx_instr! {
    multimem.red.async.sem.scope{.ss}.op.type [a], b;

    .sem   = { .release };
    .scope = { .gpu, .sys };
    .ss    = { .global };
    .op    = { .add };
    .type  = { .u32, .s32, .u64 };

    #![operands(a: atomic(_, bits(.type) / 8); b: .type)]
    #![effects(synchronizes, asynchronous)]
    #![orders(strong)]
    #![requires(9.3, sm_100)]
}
