//! Orders a warpgroup's earlier register accesses before those of the next `wgmma.mma_async`.

builtin_ptx_instr! {
    // ptxas does not insist on `.aligned`.
    wgmma.fence.sync{.aligned};

    #![requires(8.0, sm_90a)]
    #![effects(synchronizes, convergent)]
    #![orders(aligned; register_fence)]
}
