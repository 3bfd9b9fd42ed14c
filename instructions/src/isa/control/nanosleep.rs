//! Suspends the thread for about so many nanoseconds.

builtin_ptx_instr! {
    // The manual says 6.3; ptxas takes it from 6.2 on.
    Plain: nanosleep.u32 t;

    #![operands(t: .u32)]
    #![effects(side_effect)]
    #![requires(6.2, sm_70)]
}
