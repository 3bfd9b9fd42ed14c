//! Sets the stack pointer to a value that `stacksave` returned.

builtin_ptx_instr! {
    stackrestore.type  a;

    .type = { .u32, .u64 };

    #![operands(a: reg .type)]
    #![effects(side_effect)]
    #![requires(7.3, sm_52)]
}
