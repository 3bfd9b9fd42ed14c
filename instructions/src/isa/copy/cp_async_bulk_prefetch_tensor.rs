//! `cp.async.bulk.prefetch.tensor`.

crate::ptx_instr! {
    cp.async.bulk.prefetch.tensor.dim.L2.src{.load_mode}{.level::cache_hint}{.override::global_address}{.override_attribute}
                                                                 [tensorMap{, gAddrToOverride}{, attributeOverrideInfo}, tensorCoords]
                                                                 {, im2colInfo } {, cache_policy}

    cp.async.bulk.prefetch.tensor.dim.L2.src{.load_mode}{.level::eviction_priority}{.override::global_address}{.override_attribute}
                                                                 [tensorMap{, gAddrToOverride}{, attributeOverrideInfo}, tensorCoords]
                                                                 {, im2colInfo }

    .src =                { .global }
    .dim =                { .1d, .2d, .3d, .4d, .5d }
    .load_mode =          { .tile, .tile::gather4, .im2col, .im2col::w, .im2col::w::128 }
    .level::cache_hint =  { .L2::cache_hint }
    .level::eviction_priority = { .L2::evict_last }
    .override_attribute =  { .override::global_dim, .override::global_dim_stride }
}
