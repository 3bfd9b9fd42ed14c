//! Starts `D = A * B + D` with D in tensor memory, B in shared memory and A in either.

builtin_ptx_instr! {
    // The manual repeats these two lines for the integer kinds and for each choice of `.ashift` and collectors.
    // Its lines never have B's collector alone with a floating-point kind, nor `scale-input-d` with `.kind::i8`;
    // ptxas takes both.
    Desc:              tcgen05.mma.cta_group.kind{.collector_a_usage}{.collector_b_usage}
                           [d-tmem],  a-desc,  b-desc, idesc,
                           { disable-output-lane }, enable-input-d {, scale-input-d};
    Tmem:              tcgen05.mma.cta_group.kind{.ashift}{.collector_a_usage}{.collector_b_usage}
                           [d-tmem], [a-tmem], b-desc, idesc,
                           { disable-output-lane }, enable-input-d {, scale-input-d};

    Kind: .kind              = { .kind::f16, .kind::tf32, .kind::f8f6f4, .kind::i8, .kind::ti16 }
          .cta_group         = { .cta_group::1, .cta_group::2 }
          .collector_a_usage = { .collector::buffer_a::op }
          .collector_b_usage = { .collector::buffer_b::op }
          ::buffer_a         = { ::a }
          ::buffer_b         = { ::b }
          ::op               = { ::fill, ::use, ::lastuse, ::discard* }

    // The manual has these two lines with and without collectors.
    BlockScaleDesc:    tcgen05.mma.cta_group.kind.block_scale{.scale_vectorsize}{.collector_a_usage}{.collector_b_usage}
                           [d-tmem],  a-desc,  b-desc, idesc,
                           [scale-A-tmem], [scale-B-tmem], enable-input-d;
    BlockScaleTmem:    tcgen05.mma.cta_group.kind.block_scale{.scale_vectorsize}{.collector_a_usage}{.collector_b_usage}
                           [d-tmem], [a-tmem], b-desc, idesc,
                           [scale-A-tmem], [scale-B-tmem], enable-input-d;

    BlockScaleKind:  .kind             = { .kind::mxf8f6f4, .kind::mxf4, .kind::mxf4nvf4 }
    ScaleVectorsize: .scale_vectorsize = { .scale_vec::1X, .scale_vec::2X, .scale_vec::4X, .block16, .block32 }

    LutDesc:           tcgen05.mma.cta_group.kind::f8f6f4.decompress::lut::b{.collector_a_usage}{.collector_b_usage}
                           [d-tmem],  a-desc,  b-compressed-desc, [b-decompress-metadata], idesc,
                           { disable-output-lane }, enable-input-d;
    LutTmem:           tcgen05.mma.cta_group.kind::f8f6f4.decompress::lut::b{.collector_a_usage}{.collector_b_usage}
                           [d-tmem], [a-tmem], b-compressed-desc, [b-decompress-metadata], idesc,
                           { disable-output-lane }, enable-input-d;
    LutBlockScaleDesc: tcgen05.mma.cta_group.kind::mxf8f6f4.block_scale.decompress::lut::b{.scale_vectorsize}
                           {.collector_a_usage}{.collector_b_usage}
                           [d-tmem],  a-desc,  b-compressed-desc, [b-decompress-metadata], idesc,
                           [scale-A-tmem], [scale-B-tmem], enable-input-d;
    LutBlockScaleTmem: tcgen05.mma.cta_group.kind::mxf8f6f4.block_scale.decompress::lut::b{.scale_vectorsize}
                           {.collector_a_usage}{.collector_b_usage}
                           [d-tmem], [a-tmem], b-compressed-desc, [b-decompress-metadata], idesc,
                           [scale-A-tmem], [scale-B-tmem], enable-input-d;

    // The manual has only `.block32`; ptxas takes its other spelling too.
    LutScaleVectorsize: .scale_vectorsize = { .scale_vec::1X, .block32 }

    #![boxed]
    #![uniform(.cta_group)]
    #![requires(8.6, sm_100f | sm_110f)]
    #![requires(sm_100a | sm_110a if .kind::i8)]
    #![requires(8.7 if .kind::mxf4nvf4)]
    #![requires(sm_100a | sm_103a | sm_107a | sm_110a if {.scale_vec::1X, .scale_vec::2X, .scale_vec::4X})]
    #![requires(8.8 if {.block16, .block32})]
    #![requires(9.4, sm_107f if {.kind::ti16, .collector_b_usage, .decompress::lut::b})]
    #![use(tcgen05_product)]
    #![operands(b-compressed-desc: .u64; b-decompress-metadata: load(tmem, _))]
    #![effects(load(.shared, _) through b-compressed-desc)]

    for Tmem { #[rule(.ashift => !{.collector::a::fill, .collector::a::use})] }
    for Desc, Tmem { #[use(tcgen05_without_block_scale)] }
    for BlockScaleDesc, BlockScaleTmem { #[use(tcgen05_block_scale)] }
}
