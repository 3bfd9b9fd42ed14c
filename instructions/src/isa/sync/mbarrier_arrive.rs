//! `mbarrier.arrive`.

crate::ptx_instr! {
    mbarrier.arrive{.sem.scope}{.shared{::cta}}.b64                         state, [addr]{, count};
    mbarrier.arrive{.sem.scope}{.shared::cluster}{.multicast}.b64           _, [addr] {,count} {, ctaMask};
    mbarrier.arrive.expect_tx{.sem.scope}{.shared{::cta}}.b64               state, [addr], txCount;
    mbarrier.arrive.expect_tx{.sem.scope}{.shared::cluster}{.multicast}.b64 _, [addr], txCount {, ctaMask};
    mbarrier.arrive.noComplete{.release.cta}{.shared{::cta}}.b64            state, [addr], count;

    .sem   = { .release, .relaxed }
    .scope = { .cta, .cluster }
    .multicast = { .multicast::cluster::32b }
}
