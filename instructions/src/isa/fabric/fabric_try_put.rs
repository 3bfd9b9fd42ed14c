//! `fabric.try_put`.

crate::ptx_instr! {
    fabric.try_put.async{.multimem}.src.completion_mechanism0{.level::cache_hint}.sem.scope.b128 [dstLeId, dstDataOff], [src], size, [bar] {, cache_policy};

    fabric.try_put.async{.multimem}.src.completion_mechanism0{.level::cache_hint}.cp_mask.sem.scope.b128 [dstLeId, dstDataOff], [src], size, [bar], bytemask {, cache_policy};

    fabric.try_put.async{.multimem}.src.completion_mechanism1{.level::cache_hint}.sem.scope.b128 [dstLeId, dstDataOff, dstCounterOff], [src], size, [bar] {, cache_policy};

    .src = { .shared::cta }
    .completion_mechanism0 = { .mbarrier::complete_tx::16B.mbarrier::report::fabric }
    .completion_mechanism1 = { .mbarrier::complete_tx::16B.mbarrier::report::fabric.counted::bytes }
    .sem = { .relaxed }
    .scope = { .sys }
    .level::cache_hint = { .L2::cache_hint }
}
