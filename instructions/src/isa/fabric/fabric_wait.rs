//! Waits until submitted fabric operations have read their shared memory.

crate::ptx_instr! {
    #![requires(9.3, sm_100)]

    #[name = All]
    fabric.wait.sync_restrict::reads;

    // From PTX 9.5, as ptxas takes it. With the older spelling `::reads`, it takes `N` in any version.
    #[name = Group]
    #[requires(9.5 if .sync_restrict::read)]
    #[operands(N: imm)]
    fabric.wait.sync_restrict N;

    .sync_restrict = { .sync_restrict::read, .sync_restrict::reads }
}
