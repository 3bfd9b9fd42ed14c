//! Returns to the caller, or ends the thread in a kernel.

builtin_ptx_instr! {
    ret{.uni};

    #![effects(return)]
}
