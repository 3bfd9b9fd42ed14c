//! `fabric.try_get`.

crate::ptx_instr! {
    fabric.try_get.async.dst.completion_mechanism{.level::cache_hint}.sem.scope.b128 [dst], [srcLeId, srcDataOff], size, [bar] {, cache_policy};

    .dst = { .shared::cta }
    .completion_mechanism = { .mbarrier::complete_tx::bytes.mbarrier::report::fabric }
    .sem = { .relaxed }
    .scope = { .sys }
    .level::cache_hint = { .L2::cache_hint }
}
