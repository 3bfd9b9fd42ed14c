//! Waits for all of the thread's `cp.async` copies.

builtin_ptx_instr! {
    cp.async.wait_all ;

    #![requires(7.0, sm_80)]
    #![effects(synchronizes)]
    #![orders(commits("cp.async.wait_group"); waits("cp.async.wait_group", 0))]
}
