//! `mbarrier.complete_tx`.

crate::ptx_instr! {
    mbarrier.complete_tx{.sem.scope}{.space}.b64 [addr], txCount;

    .sem   = { .relaxed }
    .scope = { .cta, .cluster }
    .space = { .shared{::cta} }

    mbarrier.complete_tx{.sem.scope}{.space}{.multicast}.b64 [addr], txCount {, ctaMask};

    .sem      = { .relaxed }
    .scope    = { .cta, .cluster }
    .space    = { .shared::cluster }
    .multicast = { .multicast::cluster::32b }
}
