//! Reads an attribute of a texture or a sampler.

builtin_ptx_instr! {
    Texture: txq.tquery.b32         d, [a];
    Level:   txq.level.tlquery.b32  d, [a], lod;
    Sampler: txq.squery.b32         d, [a];

    // The manual has `.memory_layout` only for `suq`.
    .tquery  = { .width, .height, .depth,
                 .channel_data_type, .channel_order,
                 .normalized_coords, .array_size,
                 .num_mipmap_levels, .num_samples, .memory_layout };

    .tlquery = { .width, .height, .depth };

    // The manual omits the last two dots.
    .squery  = { .force_unnormalized_coords, .filter_mode,
                 .addr_mode_0, .addr_mode_1, .addr_mode_2 };

    #![head(.level)]
    #![operands(d: out .b32; a: texref | reg .u64; lod: .s32 | [.s32; 1])]
    #![effects(address(texture, _) through a)]
    #![requires(1.5)]
    #![requires(3.1, sm_20 if reg(a))]

    for Texture {
        #[requires(2.1 if {.channel_data_type, .channel_order})]
        #[requires(4.1 if .array_size)]
        #[requires(4.1, sm_20 if .num_mipmap_levels)]
        #[requires(4.1, sm_30 if .num_samples)]
        #[requires(4.2 if .memory_layout)]
    }
    for Level { #[requires(4.3, sm_30)] }
    for Sampler {
        #[operands(a: samplerref | reg .u64 if .force_unnormalized_coords || texmode_independent)]
        #[requires(2.2 if .force_unnormalized_coords)]
    }
}
