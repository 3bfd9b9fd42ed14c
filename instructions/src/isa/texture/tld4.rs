//! Fetches one component of the four texels that a bilinear filter would blend.

builtin_ptx_instr! {
    // The manual has a line without the sampler, for `.2d` only; ptxas takes it with every geometry, and `{.uni}`.
    Plain: tld4{.uni}.comp.geom.v4.dtype.f32  d[|p], [a, {b,} c] {, e} {, f};

    .comp  = { .r, .g, .b, .a };
    .geom  = { .2d, .a2d, .cube, .acube };
    .dtype = { .u32, .s32, .f32 };

    #![boxed]
    #![operands(
        d: out [.dtype | _; 4];
        p: out .pred;
        a: texref | reg .u64;
        b: samplerref | reg .u64;
        c: reg .f32 | [.f32; 2] | [.f32; 4] if .2d;
        c: reg .f32 | [.f32; 4] if .cube;
        c: [.u32 | .f32; 4];
        e: [.s32; 2] | [.s32; 4];
        f: .f32 if e;
        f: imm if imm(f) && !(version >= 4.3 && sm_30);
        f: .f32 | .s32
    )]
    #![effects(load(texture, _) through a)]
    #![requires(2.2, sm_20)]
    #![requires(3.1, sm_20 if reg(a))]
    #![requires(3.2 if .uni)]
    #![requires(4.3, sm_30 if !.2d || e || f && !imm(f))]
    // Under unified texturing, ptxas counts a sampler as one more operand, and so the last one as an offset.
    #![requires(4.3, sm_30 if b && !texmode_independent)]
    #![requires(7.1, sm_60 if p)]
    #![rule(e => !{.cube, .acube}, "a cubemap takes no offset")]
    #![rule(texmode_independent => b, "`texmode_independent` needs a sampler between the texture and the coordinates")]
    #![rule(b && !texmode_independent => .2d, "a separate sampler needs `texmode_independent`")]
}
