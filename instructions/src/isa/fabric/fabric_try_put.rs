//! Starts a copy from shared memory to a fabric endpoint.

builtin_ptx_instr! {
    // The manual requires `.relaxed.sys`; ptxas also takes `.sys` alone, or neither.
    Plain:   fabric.try_put.async{.multimem}.src.completion_mechanism0{.level::cache_hint}{.sem.sco}.b128
                 [dstLeId, dstDataOff], [src], size, [bar] {, cache_policy};
    Masked:  fabric.try_put.async{.multimem}.src.completion_mechanism0{.level::cache_hint}.cp_mask{.sem.sco}.b128
                 [dstLeId, dstDataOff], [src], size, [bar], bytemask {, cache_policy};
    Counted: fabric.try_put.async{.multimem}.src.completion_mechanism1{.level::cache_hint}{.sem.sco}.b128
                 [dstLeId, dstDataOff, dstCounterOff], [src], size, [bar] {, cache_policy};

    .src                   = { .shared::cta }
    .sem.sco               = { .relaxed.sys, .sys }
    .level::cache_hint     = { .L2::cache_hint }

    CompletionMechanism:
    .completion_mechanism0 = { .mbarrier::complete_tx::16B.mbarrier::report::fabric }

    CountedCompletionMechanism:
    .completion_mechanism1 = { .mbarrier::complete_tx::16B.mbarrier::report::fabric.counted::bytes }

    #![name = FabricTryPut]
    #![boxed]
    #![requires(9.3, sm_100)]
    #![operands(dstLeId: reg .u32; dstDataOff, dstCounterOff: reg .u64; src: load(.src, value(size)))]
    #![operands(size: .u32; bar: atomic(.src, 8); bytemask: .u16; cache_policy: .u64)]
    #![effects(store(fabric, value(size)) through dstLeId if !.cp_mask)]
    #![effects(store(fabric, value(size) - _) through dstLeId if .cp_mask)]
    #![effects(asynchronous, atomic(fabric, 8) through dstCounterOff)]
}
