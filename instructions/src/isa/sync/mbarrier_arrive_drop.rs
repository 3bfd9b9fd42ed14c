//! Signals an arrival at an mbarrier, and lowers the number of arrivals that its later phases expect.

builtin_ptx_instr! {
    // The manual's lines with `{.shared::cluster}{.multicast}` are split in two, so that no forms overlap.
    // ptxas lets a multicast to a generic address return a state.
    Plain:             mbarrier.arrive_drop{.sem.scope}{.shared{::cta}}.b64  state, [addr]{, count};
    Cluster:           mbarrier.arrive_drop{.sem.scope}.shared::cluster.b64  _,     [addr]{, count};
    Multicast:         mbarrier.arrive_drop{.sem.scope}{.shared::cluster}.multicast.b64
                           state, [addr]{, count}, ctaMask;
    ExpectTx:          mbarrier.arrive_drop.expect_tx{.sem.scope}{.shared{::cta}}.b64  state, [addr], tx_count;
    ExpectTxCluster:   mbarrier.arrive_drop.expect_tx{.sem.scope}.shared::cluster.b64  _,     [addr], tx_count;
    ExpectTxMulticast: mbarrier.arrive_drop.expect_tx{.sem.scope}{.shared::cluster}.multicast.b64
                           state, [addr], tx_count, ctaMask;
    NoComplete:        mbarrier.arrive_drop.noComplete{.release.cta}{.shared{::cta}}.b64          state, [addr], count;

    .sem   = { .release, .relaxed }
    .scope = { .cta, .cluster }
    .multicast = { .multicast::cluster::32b }

    #![boxed]
    #![head(.arrive_drop .expect_tx)]
    #![requires(7.0, sm_80)]
    #![operands(tx_count: .u32)]
    #![use(mbarrier_arrival)]
    #![orders(expects(addr, tx_count); drops(addr, count); drops(addr, 1) if !count)]
    #![orders(arrives(addr, count); arrives(addr, 1) if !count)]
}
