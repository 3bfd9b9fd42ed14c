//! `istypep` tests whether a handle refers to a texture, a sampler or a surface.

crate::ptx_instr! {
    #[operands(p: out .pred; a: .u64)]
    #[requires(4.0, sm_30)]
    istypep.type   p, a;

    .type = { .texref, .samplerref, .surfref };
}
