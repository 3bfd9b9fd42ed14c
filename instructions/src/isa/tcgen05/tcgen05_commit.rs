//! Makes an mbarrier count the completion of the thread's earlier asynchronous `tcgen05` operations.

builtin_ptx_instr! {
    Plain:        tcgen05.commit.cta_group.completion_mechanism{.shared::cluster}{.multicast}.b64
                      [mbar] {, ctaMask};
    SyncRestrict: tcgen05.commit.cta_group.completion_mechanism.sync_restrict::shared::read::mma::a{.shared::cluster}
                      {.multicast}.b64
                      [mbar] {, ctaMask};

    .completion_mechanism = { .mbarrier::arrive::one }
    .cta_group            = { .cta_group::1, .cta_group::2 }
    .multicast            = { .multicast::cluster{::16b, ::32b} }

    #![uniform(.cta_group)]
    #![requires(8.6, sm_100f | sm_110f)]
    #![requires(9.4 if .multicast::cluster::16b)]
    #![requires(9.4, sm_107f if .multicast::cluster::32b)]
    #![present(ctaMask if .multicast)]
    #![operands(mbar: atomic(_, 8); ctaMask: .u32 if .multicast::cluster::32b; ctaMask: .u16)]
    #![effects(synchronizes, asynchronous)]
    #![orders(forwards("tcgen05.commit", mbar); arrives(mbar, 1))]
    #![rule(
        imm(ctaMask) && !.multicast::cluster::32b => value(ctaMask) >= 0 && value(ctaMask) <= 65535,
        "the mask must fit in 16 bits"
    )]
    #![rule(imm(ctaMask) => value(ctaMask) >= 0 && value(ctaMask) <= 4294967295, "the mask must fit in 32 bits")]

    for SyncRestrict { #[requires(9.4, sm_107f)] }
}
