//! Waits until at most `N` of the latest groups of `wgmma.mma_async` operations are pending.

builtin_ptx_instr! {
    // ptxas does not insist on `.aligned`.
    wgmma.wait_group.sync{.aligned} N;

    #![requires(8.0, sm_90a)]
    #![operands(N: imm)]
    #![effects(synchronizes, convergent; awaits_registers if value(N) == 0)]
    #![orders(aligned; waits("wgmma.wait_group", N); syncs_warpgroup)]
    #![rule(value(N) >= 0, "the number of pending groups cannot be negative")]
}
