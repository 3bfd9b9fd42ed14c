//! Waits for all of the thread's `cp.async` copies.

crate::ptx_instr! {
    #[requires(7.0, sm_80)]
    cp.async.wait_all ;
}
