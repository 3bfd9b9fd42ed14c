//! Starts a releasing store to every copy behind a multimem address.

builtin_ptx_instr! {
    multimem.st.async.sem.scope{.ss}.type [a], b;

    .sem   = { .release };
    .scope = { .gpu, .sys };
    .ss    = { .global };
    .type  = { .b8, .b16, .b32, .b64,
               .u8, .u16, .u32, .u64,
               .s8, .s16, .s32, .s64,
               .f32, .f64 };

    #![operands(a: store(_, bits(.type) / 8); b: .type+)]
    #![effects(synchronizes, asynchronous)]
    #![orders(strong)]
    #![requires(9.3, sm_100)]
}
