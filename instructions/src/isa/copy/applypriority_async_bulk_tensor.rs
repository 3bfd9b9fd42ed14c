//! Starts to reset the L2 eviction priority of a part of a tensor.

crate::ptx_instr! {
    #![boxed]
    #![requires(9.4, sm_107f)]
    #![operands(tensorMap: load(generic, 128))]
    #![operands(tensorCoords: [.s32; 5] if {.tile::gather4, .tile::scatter4}; tensorCoords: [.s32; .dim])]
    #![present(im2colInfo if {.im2col, .im2col::w, .im2col::w::128})]
    #![operands(im2colInfo: [.u16; .dim - 2] if .im2col; im2colInfo: [.u16; 2])]
    #![rule({.im2col, .im2col::w, .im2col::w::128} => !{.1d, .2d})]

    #![present(gAddrToOverride if .override::global_address)]
    #![operands(gAddrToOverride: reg .u64)]
    #![present(tensorSizeToOverride if .override_attribute)]
    #![present(tensorLowerStrideToOverride if .override::global_dim_stride)]
    #![operands(tensorSizeToOverride: [.b8 | .b16; .dim])]
    #![operands(tensorLowerStrideToOverride: [.b32; .dim - 1]; tensorUpperStrideToOverride: reg .u16)]
    #![rule(.override::global_dim => .1d)]
    #![rule(.override::global_dim_stride => !.1d)]
    #![rule(.override_attribute => .override::global_address)]
    #![rule(.override_attribute && .load_mode => .tile)]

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
}
