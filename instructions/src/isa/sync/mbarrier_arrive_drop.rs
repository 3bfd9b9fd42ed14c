//! Signals an arrival at an mbarrier, and lowers the number of arrivals that its later phases expect.

crate::ptx_instr! {
    // The manual's lines with `{.shared::cluster}{.multicast}` are split in two, so that no forms overlap.
    // ptxas lets a multicast to a generic address return a state.
    Plain:
    mbarrier.arrive_drop{.sem.scope}{.shared{::cta}}.b64                       state, [addr]{, count};
    Cluster:
    mbarrier.arrive_drop{.sem.scope}.shared::cluster.b64                       _,     [addr]{, count};
    Multicast:
    mbarrier.arrive_drop{.sem.scope}{.shared::cluster}.multicast.b64           state, [addr]{, count}, ctaMask;

    ExpectTx:
    mbarrier.arrive_drop.expect_tx{.sem.scope}{.shared{::cta}}.b64             state, [addr], tx_count;
    ExpectTxCluster:
    mbarrier.arrive_drop.expect_tx{.sem.scope}.shared::cluster.b64             _,     [addr], tx_count;
    ExpectTxMulticast:
    mbarrier.arrive_drop.expect_tx{.sem.scope}{.shared::cluster}.multicast.b64 state, [addr], tx_count, ctaMask;

    NoComplete:
    mbarrier.arrive_drop.noComplete{.release.cta}{.shared{::cta}}.b64          state, [addr], count;

    .sem   = { .release, .relaxed }
    .scope = { .cta, .cluster }
    .multicast = { .multicast::cluster::32b }

    #![boxed]
    #![head(.arrive_drop .expect_tx)]
    #![requires(7.0, sm_80)]
    #![requires(7.8 if .shared::cta)]
    #![requires(7.8, sm_90 if count && !.noComplete)]
    #![requires(8.0 if .release)]
    #![requires(8.0, sm_90 if {.expect_tx, .cluster, .shared::cluster})]
    #![requires(8.6, sm_90 if .relaxed)]
    #![requires(9.4, sm_107f if .multicast)]
    #![operands(state: out _ if .shared::cluster; state: out .u64 | _)]
    #![operands(addr: wide atomic(_ in .shared, 8); count, tx_count, ctaMask: .u32)]
    #![rule(value(count) > 0, "the count must be positive")]
    #![rule(value(ctaMask) >= 0, "the CTA mask cannot be negative")]
}
