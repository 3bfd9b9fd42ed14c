//! Starts a copy from a part of a tensor at a fabric endpoint to shared memory.

builtin_ptx_instr! {
    // `attributeOverrideInfo` is written out as the none, one or three operands that it stands for.
    // The manual requires `.relaxed.sys`; ptxas also takes `.sys` alone, or neither.
    Plain: fabric.try_get.async.tensor.dim.dst{.load_mode}.completion_mechanism
               {.level::cache_hint}.override::global_address{.override_attribute}
               {.sem.sco}.b128
               [dstMem], [tensorMap, tensorMapLeId, tensorMapOff{, tensorSizeToOverride}
               {, tensorLowerStrideToOverride, tensorUpperStrideToOverride}, tensorCoords], [mbar] {, cache_policy};

    .dim                    = { .1d, .2d, .3d, .4d, .5d };
    .dst                    = { .shared::cta };
    .completion_mechanism   = { .mbarrier::complete_tx::bytes.mbarrier::report::fabric };
    .load_mode              = { .tile };            // The manual has `.tiled`.
    .sem.sco                = { .relaxed.sys, .sys };
    .level::cache_hint      = { .L2::cache_hint };  // The manual has `.l2`.
    .override_attribute     = { .override::global_dim, .override::global_dim_stride };

    #![boxed]
    #![requires(9.4, sm_107f)]
    #![operands(dstMem: store(.dst, _); mbar: atomic(.dst, 8); cache_policy: .u64)]
    #![effects(asynchronous, load(fabric, _) through tensorMap)]
    #![use(fabric_tensor, tensor_size_override)]
}
