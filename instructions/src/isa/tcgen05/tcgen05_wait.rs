//! Waits for the thread's earlier loads from tensor memory, or for its stores.

builtin_ptx_instr! {
    tcgen05.wait_operation.sync.aligned;

    .wait_operation = { .wait::ld, .wait::st }

    #![name = Tcgen05Wait]
    #![head(.wait_operation)]
    #![requires(8.6, sm_100f | sm_110f)]
    #![effects(synchronizes, convergent; awaits_registers if .wait::ld)]
    #![orders(aligned)]
    #![orders(commits("tcgen05.wait::ld") if .wait::ld; waits("tcgen05.wait::ld", 0) if .wait::ld)]
    #![orders(commits("tcgen05.wait::st") if .wait::st; waits("tcgen05.wait::st", 0) if .wait::st)]
}
