//! Aborts the kernel and reports an error to the host.

builtin_ptx_instr! {
    trap;

    #![effects(trap)]
}
