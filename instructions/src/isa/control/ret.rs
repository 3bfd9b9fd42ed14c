//! `ret` returns to the caller, or ends the thread in a kernel.

crate::ptx_instr! {
    ret{.uni};

    #![effects(return)]
}
