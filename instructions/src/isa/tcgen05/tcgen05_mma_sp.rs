//! Starts `D = A * B + D` with D in tensor memory, where only half of A is stored.

crate::ptx_instr! {
    Desc:           tcgen05.mma.sp.cta_group.kind{.collector_a_usage}{.collector_b_usage}
                        [d-tmem],  a-desc,  b-desc, [sp-meta-tmem], idesc,
                        { disable-output-lane }, enable-input-d {, scale-input-d};
    Tmem:           tcgen05.mma.sp.cta_group.kind{.ashift}{.collector_a_usage}{.collector_b_usage}
                        [d-tmem], [a-tmem], b-desc, [sp-meta-tmem], idesc,
                        { disable-output-lane }, enable-input-d {, scale-input-d};

    #[name = Kind]
    .kind              = { .kind::f16, .kind::tf32, .kind::f8f6f4, .kind::i8, .kind::ti16 }
    .cta_group         = { .cta_group::1, .cta_group::2 }
    .collector_a_usage = { .collector::buffer_a::op }
    .collector_b_usage = { .collector::buffer_b::op }
    ::buffer_a         = { ::a }
    ::buffer_b         = { ::b }
    ::op               = { ::fill, ::use, ::lastuse, ::discard* }

    BlockScaleDesc: tcgen05.mma.sp.cta_group.kind.block_scale{.scale_vectorsize}{.collector_a_usage}{.collector_b_usage}
                        [d-tmem],  a-desc,  b-desc, [sp-meta-tmem], idesc,
                        [scale-A-tmem], [scale-B-tmem], enable-input-d;
    BlockScaleTmem: tcgen05.mma.sp.cta_group.kind.block_scale{.scale_vectorsize}{.collector_a_usage}{.collector_b_usage}
                        [d-tmem], [a-tmem], b-desc, [sp-meta-tmem], idesc,
                        [scale-A-tmem], [scale-B-tmem], enable-input-d;

    #[name = BlockScaleKind]
    .kind             = { .kind::mxf8f6f4, .kind::mxf4, .kind::mxf4nvf4 }
    #[name = ScaleVectorsize]
    .scale_vectorsize = { .scale_vec::1X, .scale_vec::2X, .scale_vec::4X, .block16, .block32 }

    #![boxed]
    #![uniform(.cta_group)]
    #![name = Tcgen05MmaSp]
    #![requires(8.6, sm_100f | sm_110f)]
    #![requires(sm_100a | sm_110a if .kind::i8)]
    #![requires(8.7 if .kind::mxf4nvf4)]
    #![requires(sm_100a | sm_103a | sm_107a | sm_110a if {.kind::mxf4, .kind::mxf4nvf4})]
    #![requires(sm_100a | sm_103a | sm_107a | sm_110a if {.scale_vec::1X, .scale_vec::2X, .scale_vec::4X})]
    #![requires(8.8 if {.block16, .block32})]
    #![requires(9.4, sm_107f if {.kind::ti16, .collector_b_usage})]
    #![operands(
        d-tmem: update(tmem, _);
        a-tmem: update(tmem, _) if .ashift;
        a-tmem, sp-meta-tmem, scale-A-tmem, scale-B-tmem: load(tmem, _);
        a-desc, b-desc: .u64;
        idesc: .u32;
        disable-output-lane: [reg .b32 | imm .f32; 4 * .cta_group];
        enable-input-d: .pred
    )]

    for Tmem { #[rule(.ashift => !{.collector::a::fill, .collector::a::use})] }
    for Desc, Tmem {
        // The manual repeats these two lines for the integer kinds and for each choice of `.ashift` and collectors.
        // Its lines never have B's collector alone with a floating-point kind, nor `scale-input-d` with `.kind::i8`;
        // ptxas takes both. Some of its `.kind::ti16` lines lack `[sp-meta-tmem]`, which is required.
        #[requires(sm_100f if scale-input-d && !.kind::i8)]
        #[rule(scale-input-d => !{.kind::f8f6f4, .kind::ti16}, "this kind cannot scale D: remove the last operand")]
        #[rule(.kind::i8 => !.collector_b_usage)]
        #[operands(scale-input-d: imm if .kind::i8; scale-input-d: imm(0..=15))]
    }
    for BlockScaleDesc, BlockScaleTmem {
        // The manual has these two lines with and without collectors.
        #[rule(.kind::mxf8f6f4 => !{.scale_vec::2X, .scale_vec::4X, .block16})]
        #[rule(.kind::mxf4 => !{.scale_vec::1X, .scale_vec::4X, .block16})]
        #[rule(.kind::mxf4nvf4 => {.scale_vec::2X, .scale_vec::4X, .block16, .block32})]
    }
}
