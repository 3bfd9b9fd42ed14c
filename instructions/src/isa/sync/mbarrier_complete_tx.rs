//! Lowers the number of asynchronous transactions that an mbarrier waits for.

builtin_ptx_instr! {
    // The manual's lines overlap, as they differ in optional parts only. Here the second is the one with `.multicast`.
    Plain:     mbarrier.complete_tx{.sem.scope}{.space}.b64 [addr], txCount;

           .sem   = { .relaxed }
           .scope = { .cta, .cluster }
    Space: .space = { .shared{::cta, ::cluster} }

    Multicast: mbarrier.complete_tx{.sem.scope}{.space}.multicast.b64 [addr], txCount, ctaMask;

    MulticastSpace: .space     = { .shared::cluster }
                    .multicast = { .multicast::cluster::32b }

    #![requires(8.0, sm_90)]
    #![operands(addr: wide atomic(_ in .shared, 8); txCount, ctaMask: .u32)]
    #![effects(synchronizes)]
    #![orders(signals(addr))]

    for Multicast {
        #[requires(9.4, sm_107f)]
        #[rule(value(ctaMask) >= 0, "the CTA mask cannot be negative")]
    }
}
