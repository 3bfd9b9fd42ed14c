//! Suspends execution for a debugger.

builtin_ptx_instr! {
    brkpt;

    #![requires(sm_11)]
    #![effects(side_effect)]
}
