//! `mbarrier.expect_tx`.

crate::ptx_instr! {
    mbarrier.expect_tx{.sem.scope}{.space}.b64 [addr], txCount;

    .sem   = { .relaxed }
    .scope = { .cta, .cluster }
    .space = { .shared{::cta} }

    mbarrier.expect_tx{.sem.scope}{.space}{.multicast}.b64 [addr], txCount{, ctaMask};

    .sem      = { .relaxed }
    .scope    = { .cta, .cluster }
    .space    = { .shared::cluster }
    .multicast = { .multicast::cluster::32b }
}
