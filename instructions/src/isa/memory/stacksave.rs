//! Copies the stack pointer into a register.

builtin_ptx_instr! {
    stacksave.type  d;

    .type = { .u32, .u64 };

    #![operands(d: out .type)]
    #![effects(volatile)]
    #![requires(7.3, sm_52)]
}
