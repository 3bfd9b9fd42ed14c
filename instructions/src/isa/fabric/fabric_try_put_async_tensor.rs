//! Starts a copy from shared memory to a part of a tensor at a fabric endpoint.

builtin_ptx_instr! {
    // `attributeOverrideInfo` is written out as the none, one or three operands that it stands for.
    // The manual requires `.relaxed.sys`; ptxas also takes `.sys` alone, or neither.
    Plain:   fabric.try_put.async.tensor{.multimem}.dim.src{.load_mode}.completion_mechanism0
                 {.level::cache_hint}.override::global_address{.override_attribute}
                 {.sem.sco}.b128
                 [tensorMap, tensorMapLeId, tensorMapOff{, tensorSizeToOverride}
                 {, tensorLowerStrideToOverride, tensorUpperStrideToOverride}, tensorCoords],
                 [src], sizeBytes, [mbar] {, cache_policy};
    Counted: fabric.try_put.async.tensor{.multimem}.dim.src{.load_mode}.completion_mechanism1
                 {.level::cache_hint}.override::global_address{.override_attribute}
                 {.sem.sco}.b128
                 [tensorMap, tensorMapLeId, tensorMapOff, counterOff{, tensorSizeToOverride}
                 {, tensorLowerStrideToOverride, tensorUpperStrideToOverride}, tensorCoords],
                 [src], sizeBytes, [mbar] {, cache_policy};

    .dim                   = { .1d, .2d, .3d, .4d, .5d };
    .src                   = { .shared::cta };
    .load_mode             = { .tile };            // The manual has `.tiled`.
    .sem.sco               = { .relaxed.sys, .sys };
    .level::cache_hint     = { .L2::cache_hint };  // The manual has `.l2`.
    .override_attribute    = { .override::global_dim, .override::global_dim_stride };

    CompletionMechanism:
    .completion_mechanism0 = { .mbarrier::complete_tx::16B.mbarrier::report::fabric };

    CountedCompletionMechanism:
    .completion_mechanism1 = { .mbarrier::complete_tx::16B.mbarrier::report::fabric.counted::bytes };

    #![boxed]
    #![requires(9.4, sm_107f)]
    #![operands(src: load(.src, value(sizeBytes)); sizeBytes: .u32; mbar: atomic(.src, 8); cache_policy: .u64)]
    #![operands(counterOff: reg .u64)]
    #![effects(asynchronous, store(fabric, value(sizeBytes)) through tensorMap, atomic(fabric, 8) through counterOff)]
    #![use(fabric_tensor, tensor_size_override)]
}
