//! Tests whether a handle refers to a texture, a sampler or a surface.

builtin_ptx_instr! {
    istypep.type   p, a;

    .type = { .texref, .samplerref, .surfref };

    #![operands(p: out .pred; a: .u64)]
    #![effects(none)]
    #![requires(4.0, sm_30)]
}
