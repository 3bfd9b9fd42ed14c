//! Starts to bring a part of a tensor into the L2 cache.

builtin_ptx_instr! {
    // `attributeOverrideInfo` is written out as the one or three operands that it stands for.
    Plain:
    cp.async.bulk.prefetch.tensor.dim.L2.src{.load_mode}{.level::cache_hint}
        {.override::global_address}{.override_attribute}
        [tensorMap{, gAddrToOverride}{, tensorSizeToOverride}
        {, tensorLowerStrideToOverride, tensorUpperStrideToOverride}, tensorCoords] {, im2colInfo} {, cache_policy};

    // The manual's priority is optional, but without it this is `Plain`.
    Priority:
    cp.async.bulk.prefetch.tensor.dim.L2.src{.load_mode}.level::eviction_priority
        {.override::global_address}{.override_attribute}
        [tensorMap{, gAddrToOverride}{, tensorSizeToOverride}
        {, tensorLowerStrideToOverride, tensorUpperStrideToOverride}, tensorCoords] {, im2colInfo};

    .src =                { .global }
    .dim =                { .1d, .2d, .3d, .4d, .5d }
    .load_mode =          { .tile, .tile::gather4, .im2col, .im2col::w, .im2col::w::128 }
    .level::cache_hint =  { .L2::cache_hint }
    .level::eviction_priority = { .L2::evict_last }
    .override_attribute = { .override::global_dim, .override::global_dim_stride }

    #![name = CpAsyncBulkPrefetchTensor]
    #![boxed]
    #![head(.async .bulk .prefetch .tensor)]
    #![requires(8.0, sm_90)]
    #![requires(8.6, sm_100f | sm_110f if {.tile::gather4, .im2col::w, .im2col::w::128})]
    #![requires(9.4, sm_107f if {.override::global_address, .level::eviction_priority})]
    #![operands(tensorMap: load(generic, 128); cache_policy: .u64)]
    #![operands(tensorCoords: [.s32; 5] if .tile::gather4; tensorCoords: [.s32; .dim])]
    #![effects(asynchronous, address(.global, _) through tensorMap)]
    #![orders(none)]
    #![rule(.tile::gather4 => .2d)]
    #![use(im2col_info)]
    #![rule({.im2col, .im2col::w, .im2col::w::128} => !{.1d, .2d})]
    #![use(tensor_size_override, tensor_address_override)]
}
