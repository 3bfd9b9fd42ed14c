//! Waits until at most `N` of the thread's groups of bulk operations are pending.

builtin_ptx_instr! {
    Plain:        cp.async.bulk.wait_group{.read} N;

    // Not in the manual: `::proxy::async` is from PTX 9.5, and ptxas also takes the restrictions of `fence`.
    SyncRestrict: cp.async.bulk.wait_group{.read}.sync_restrict N;

    .sync_restrict = { .sync_restrict::proxy::async, .sync_restrict::shared::cta, .sync_restrict::shared::cluster }

    #![requires(8.0, sm_90)]
    #![operands(N: imm)]
    #![effects(synchronizes)]
    #![orders(waits("cp.async.bulk.wait_group", N))]

    for SyncRestrict {
        #[requires(8.6)]
        #[requires(9.5 if .sync_restrict::proxy::async)]
        #[rule(.sync_restrict::proxy::async => !.read)]
    }
}
