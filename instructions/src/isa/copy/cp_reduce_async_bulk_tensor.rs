//! Starts to combine shared memory, element by element, into a part of a tensor in global memory.

builtin_ptx_instr! {
    // `attributeOverrideInfo` is written out as the one or three operands that it stands for.
    // ptxas also takes a `.scope`.
    cp.reduce.async.bulk.tensor.dim.dst.src.redOp{.load_mode}.completion_mechanism
        {.level::cache_hint}{.override::global_address}{.override_attribute}{.scope}
        [tensorMap{, gAddrToOverride}{, tensorSizeToOverride}
        {, tensorLowerStrideToOverride, tensorUpperStrideToOverride}, tensorCoords], [srcMem] {, cache_policy};

    .dst =                  { .global }
    .src =                  { .shared::cta }
    .dim =                  { .1d, .2d, .3d, .4d, .5d }
    .completion_mechanism = { .bulk_group }
    .load_mode =            { .tile, .im2col_no_offs, .im2col_no_offs::w,
                              .tile::scatter4 }  // ptxas takes it as in `cp.async.bulk.tensor`.
    .redOp =                { .add, .min, .max, .inc, .dec, .and, .or, .xor }
    .level::cache_hint =    { .L2::cache_hint }  // The manual uses this set without defining it.
    .override_attribute =   { .override::global_dim, .override::global_dim_stride }
    .scope =                { .cta, .cluster, .gpu, .sys }

    #![boxed]
    #![requires(8.0, sm_90)]
    #![requires(8.6, sm_100f | sm_110f if .tile::scatter4)]
    #![requires(9.4, sm_107f if {.override::global_address, .im2col_no_offs::w})]
    #![operands(tensorMap: load(generic, 128); srcMem: load(.src, _); cache_policy: .u64)]
    #![operands(tensorCoords: [.s32; 5] if .tile::scatter4; tensorCoords: [.s32; .dim])]
    #![effects(asynchronous, atomic(.dst, _) through tensorMap)]
    #![orders(async_proxy; joins("cp.async.bulk.wait_group"))]
    #![rule(.tile::scatter4 => .2d)]
    #![rule({.im2col_no_offs, .im2col_no_offs::w} => !{.1d, .2d})]
    #![use(tensor_size_override, tensor_address_override)]
}
