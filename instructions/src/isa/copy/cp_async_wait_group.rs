//! Waits until at most `N` of the thread's groups of `cp.async` copies are pending.

builtin_ptx_instr! {
    cp.async.wait_group N;

    #![requires(7.0, sm_80)]
    #![operands(N: imm)]
    #![effects(synchronizes)]
    #![orders(waits("cp.async.wait_group", N))]
}
