//! Waits until submitted fabric operations have read their shared memory.

builtin_ptx_instr! {
    All:   fabric.wait.sync_restrict::reads;

    // From PTX 9.5, as ptxas takes it. With the older spelling `::reads`, it takes `N` in any version.
    Group: fabric.wait.sync_restrict N;

    .sync_restrict = { .sync_restrict::read, .sync_restrict::reads }

    #![requires(9.3, sm_100)]
    #![effects(synchronizes)]

    for Group {
        #[requires(9.5 if .sync_restrict::read)]
        #[operands(N: imm)]
    }
}
