//! Closes a group of the `wgmma.mma_async` operations that are not yet in one.

builtin_ptx_instr! {
    // ptxas does not insist on `.aligned`.
    wgmma.commit_group.sync{.aligned};

    #![requires(8.0, sm_90a)]
    #![effects(synchronizes, convergent)]
    #![orders(aligned; commits("wgmma.wait_group"))]
}
