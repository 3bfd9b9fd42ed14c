//! `brkpt` suspends execution for a debugger.

crate::ptx_instr! {
    brkpt;

    #![requires(sm_11)]
    #![effects(side_effect)]
}
