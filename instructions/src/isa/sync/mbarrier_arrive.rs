//! Signals an arrival at an mbarrier.

builtin_ptx_instr! {
    // The manual's lines with `{.shared::cluster}{.multicast}` are split in two, so that no forms overlap.
    // ptxas lets a multicast to a generic address return a state.
    Plain:             mbarrier.arrive{.sem.scope}{.shared{::cta}}.b64              state, [addr]{, count};
    Cluster:           mbarrier.arrive{.sem.scope}.shared::cluster.b64              _,     [addr]{, count};
    Multicast:         mbarrier.arrive{.sem.scope}{.shared::cluster}.multicast.b64  state, [addr]{, count}, ctaMask;
    ExpectTx:          mbarrier.arrive.expect_tx{.sem.scope}{.shared{::cta}}.b64    state, [addr], txCount;
    ExpectTxCluster:   mbarrier.arrive.expect_tx{.sem.scope}.shared::cluster.b64    _,     [addr], txCount;
    ExpectTxMulticast: mbarrier.arrive.expect_tx{.sem.scope}{.shared::cluster}.multicast.b64
                           state, [addr], txCount, ctaMask;
    NoComplete:        mbarrier.arrive.noComplete{.release.cta}{.shared{::cta}}.b64          state, [addr], count;

    .sem   = { .release, .relaxed }
    .scope = { .cta, .cluster }
    .multicast = { .multicast::cluster::32b }

    #![boxed]
    #![head(.arrive .expect_tx)]
    #![requires(7.0, sm_80)]
    #![requires(7.1 if sink(state))]
    #![operands(txCount: .u32)]
    #![use(mbarrier_arrival)]
    #![orders(expects(addr, txCount); arrives(addr, count); arrives(addr, 1) if !count)]
}
