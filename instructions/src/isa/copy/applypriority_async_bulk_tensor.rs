//! Starts to reset the L2 eviction priority of a part of a tensor.

builtin_ptx_instr! {
    // The manual misspells `.completion_mechanism`.
    // `attributeOverrideInfo` is written out as the one or three operands that it stands for.
    applypriority.async.bulk.tensor.dim{.src}.completion_mechanism{.load_mode}
        .level::eviction_priority{.override::global_address}{.override_attribute}
        [tensorMap{, gAddrToOverride}{, tensorSizeToOverride}
        {, tensorLowerStrideToOverride, tensorUpperStrideToOverride}, tensorCoords]{, im2colInfo};

    .dim = { .1d, .2d, .3d, .4d, .5d };
    .level::eviction_priority = { .L2::evict_normal };
    .src = { .global };
    .override_attribute = { .override::global_dim_stride, .override::global_dim };
    .completion_mechanism = { .bulk_group };
    .load_mode = { .tile, .tile::gather4, .im2col,
                   .im2col::w, .im2col::w::128,
                   .tile::scatter4, .im2col_no_offs, .im2col_no_offs::w };  // ptxas also takes the modes of a store.

    #![boxed]
    #![requires(9.4, sm_107f)]
    #![operands(tensorMap: load(generic, 128))]
    #![operands(tensorCoords: [.s32; 5] if {.tile::gather4, .tile::scatter4}; tensorCoords: [.s32; .dim])]
    #![effects(asynchronous, address(.global, _) through tensorMap)]
    #![orders(none)]
    #![use(im2col_info)]
    #![rule({.im2col, .im2col::w, .im2col::w::128} => !{.1d, .2d})]
    #![use(tensor_size_override, tensor_address_override)]
}
