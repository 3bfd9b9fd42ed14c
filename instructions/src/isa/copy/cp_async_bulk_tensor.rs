//! Starts a copy between shared memory and a part of a tensor in global memory.

builtin_ptx_instr! {
    // `{.report_mechanism}` is moved out of `.completion_mechanism`, so that it has a field.
    // `attributeOverrideInfo` is written out as the one or three operands that it stands for.
    // ptxas also takes a `.scope`.
    GlobalToShared:  cp.async.bulk.tensor.dim.dst.src{.load_mode}.completion_mechanism{.report_mechanism}{.cta_group}
                         {.level::cache_hint}{.override::global_address}{.override_attribute}{.scope}
                         [dstMem], [tensorMap{, gAddrToOverride}{, tensorSizeToOverride}
                         {, tensorLowerStrideToOverride, tensorUpperStrideToOverride}, tensorCoords],
                         [mbar]{, im2colInfo} {, cache_policy};

    SharedCta: .dst                  = { .shared::cta }
    Global:    .src                  = { .global }
               .dim                  = { .1d, .2d, .3d, .4d, .5d }
    Mbarrier:  .completion_mechanism = { .mbarrier::complete_tx::bytes }
               .cta_group            = { .cta_group::1, .cta_group::2 }
    LoadMode:  .load_mode            = { .tile, .tile::gather4, .im2col, .im2col::w, .im2col::w::128 }
               .level::cache_hint    = { .L2::cache_hint }
               .override_attribute   = { .override::global_dim, .override::global_dim_stride }
               .scope                = { .cta, .cluster, .gpu, .sys }
               .report_mechanism     = { .mbarrier::report::disabled,
                                         .mbarrier::report::validity::per_16bytes::80000000,
                                         .mbarrier::report::validity::per_16bytes::8000,
                                         .mbarrier::report::validity::per_16bytes::80,
                                         .mbarrier::report::validity::per_16bytes::8,
                                         .mbarrier::report::validity::per_element::ff }

    GlobalToCluster: cp.async.bulk.tensor.dim.dst.src{.load_mode}.completion_mechanism{.report_mechanism}{.multicast}
                         {.cta_group}{.level::cache_hint}{.override::global_address}{.override_attribute}{.scope}
                         [dstMem], [tensorMap{, gAddrToOverride}{, tensorSizeToOverride}
                         {, tensorLowerStrideToOverride, tensorUpperStrideToOverride}, tensorCoords],
                         [mbar]{, im2colInfo} {, ctaMask} {, cache_policy};

    SharedCluster: .dst       = { .shared::cluster }
                   .multicast = { .multicast::cluster{::16b, ::32b} }

    // ptxas takes a `.report_mechanism` here too.
    SharedToGlobal:  cp.async.bulk.tensor.dim.dst.src{.load_mode}.completion_mechanism{.report_mechanism}
                         {.level::cache_hint}{.override::global_address}{.override_attribute}{.scope}
                         [tensorMap{, gAddrToOverride}{, tensorSizeToOverride}
                         {, tensorLowerStrideToOverride, tensorUpperStrideToOverride}, tensorCoords],
                         [srcMem] {, cache_policy};

               .dst                  = { .global }
               .src                  = { .shared::cta }
    BulkGroup: .completion_mechanism = { .bulk_group }
    StoreMode: .load_mode            = { .tile, .tile::scatter4, .im2col_no_offs, .im2col_no_offs::w }

    #![boxed]
    #![requires(8.0, sm_90)]
    #![requires(8.6, sm_100f | sm_110f if {.cta_group, .tile::scatter4, .im2col::w::128})]
    #![requires(9.4 if .multicast::cluster::16b)]
    #![requires(9.4, sm_107f if {.multicast::cluster::32b, .report_mechanism})]
    #![requires(9.4, sm_107f if {.override::global_address, .im2col_no_offs::w})]
    #![operands(dstMem: store(.dst, _); srcMem: load(.src, _); mbar: atomic(.dst, 8))]
    #![operands(tensorMap: load(generic, 128); cache_policy: .u64)]
    #![operands(tensorCoords: [.s32; 5] if {.tile::gather4, .tile::scatter4}; tensorCoords: [.s32; .dim])]
    #![effects(asynchronous; load(.src, _) through tensorMap if dstMem; store(.dst, _) through tensorMap if srcMem)]
    #![orders(async_proxy; signals(mbar); joins("cp.async.bulk.wait_group") if .bulk_group)]
    #![rule({.tile::gather4, .tile::scatter4} => .2d)]
    #![use(im2col_info)]
    #![rule({.im2col, .im2col::w, .im2col::w::128, .im2col_no_offs, .im2col_no_offs::w} => !{.1d, .2d})]
    #![use(tensor_size_override, tensor_address_override)]
    #![rule(.override_attribute && .multicast => .multicast::cluster::32b)]
    #![use(bulk_cta_mask)]

    for GlobalToShared {
        #[requires(8.6)]
        #[requires(sm_100 if {.tile::gather4, .im2col::w})]
    }
    for GlobalToCluster { #[requires(8.6, sm_100f | sm_110f if {.tile::gather4, .im2col::w})] }
}
