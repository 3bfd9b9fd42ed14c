//! `fabric.try_get.async.tensor`.

crate::ptx_instr! {
    fabric.try_get.async.tensor.dim.dst{.load_mode}.completion_mechanism
        {.level::cache_hint}.override::global_address{.override_attribute}
        .sem.sco.b128
        [dstMem], [tensorMap, tensorMapLeId, tensorMapOff,
        attributeOverrideInfo, tensorCoords], [mbar] {, cache_policy};

    .dim                    = { .1d, .2d, .3d, .4d, .5d };
    .dst                    = { .shared::cta };
    .load_mode              = { .tiled };
    .completion_mechanism   = { .mbarrier::complete_tx::bytes.mbarrier::report::fabric };
    .sem.sco                = { .relaxed.sys };
    .level::cache_hint      = { .l2::cache_hint };
    .override_attribute     = { .override::global_dim, .override::global_dim_stride };
}
