//! `brkpt` suspends execution for a debugger.

crate::ptx_instr! {
    #[requires(sm_11)]
    brkpt;
}
