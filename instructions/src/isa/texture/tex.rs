//! Samples a texture at the given coordinates.

builtin_ptx_instr! {
    // The manual prints each of the first two lines twice, without and with the sampler, and lacks `|p` in one.
    // ptxas takes `{.uni}` on every form.
    Plain:      tex{.uni}.geom.v4.dtype.ctype        d[|p], [a, {b,} c] {, e} {, f};
    F16x2:      tex{.uni}.geom.v2.f16x2.ctype        d[|p], [a, {b,} c] {, e} {, f};
    Base:       tex.base{.uni}.geom.v4.dtype.ctype   d[|p], [a, {b,} c] {, e} {, f};
    Level:      tex.level{.uni}.geom.v4.dtype.ctype  d[|p], [a, {b,} c], lod {, e} {, f};
    Grad:       tex.grad{.uni}.geom.v4.dtype.ctype   d[|p], [a, {b,} c], dPdx, dPdy {, e} {, f};
    BaseF16x2:  tex.base{.uni}.geom.v2.f16x2.ctype   d[|p], [a, {b,} c] {, e} {, f};
    LevelF16x2: tex.level{.uni}.geom.v2.f16x2.ctype  d[|p], [a, {b,} c], lod {, e} {, f};
    GradF16x2:  tex.grad{.uni}.geom.v2.f16x2.ctype   d[|p], [a, {b,} c], dPdx, dPdy {, e} {, f};

    .geom  = { .1d, .2d, .3d, .a1d, .a2d, .cube, .acube, .2dms, .a2dms };
    .dtype = { .u32, .s32, .f16,  .f32 };
    .ctype = {       .s32, .f32 };

    #![boxed]
    #![head(.base .level .grad)]
    #![operands(d: out [.dtype | _; 4]; d: out [.f16x2; 2]; p: out .pred)]
    #![operands(a: texref | reg .u64; b: samplerref | reg .u64)]
    // Coordinates and offsets may have unused elements. An array's coordinates start with an integer index.
    // ptxas lets a lone integer pass in place of `f`, and an integer constant even before there was an `f`.
    #![operands(
        c: reg .ctype | [.ctype; 1] | [.ctype; 2] | [.ctype; 4] if .1d;
        c: reg .ctype | [.ctype; 2] | [.ctype; 4] if .2d;
        c: reg .ctype | [.ctype; 4] if {.3d, .cube};
        c: [.u32 | .f32; 2] | [.u32 | .f32; 4] if .a1d;
        c: [.u32 | .f32; 4] if {.a2d, .acube};
        c: [.s32; 4];
        lod: .ctype | [.ctype; _];
        dPdx, dPdy: [.f32; 1] if {.1d, .a1d};
        dPdx, dPdy: [.f32; 2] if {.2d, .a2d};
        dPdx, dPdy: [.f32; 4] if .3d;
        dPdx, dPdy: [.f32; 1] | [.f32; 2] | [.f32; 4];
        e: [.s32; 1] | [.s32; 2] | [.s32; 4] if {.1d, .a1d};
        e: [.s32; 4] if .3d;
        e: [.s32; 2] | [.s32; 4];
        f: .f32 if e;
        f: .s32 if .ctype == .s32 || .3d;
        f: imm if imm(f) && !(version >= 4.3 && sm_30);
        f: .f32 | .s32
    )]
    #![effects(load(texture, _) through a)]
    #![requires(2.3 if {.a1d, .a2d})]
    #![requires(3.0 if .cube)]
    #![requires(3.0, sm_20 if .acube)]
    #![requires(3.1, sm_20 if {.base, .level, .grad})]
    #![requires(3.1, sm_20 if reg(a))]
    #![requires(3.2 if .uni)]
    #![requires(3.2, sm_30 if {.2dms, .a2dms})]
    #![requires(4.2, sm_53 if {.f16, .f16x2})]
    #![requires(4.3 if .grad && {.cube, .acube})]
    #![requires(4.3, sm_30 if e || f && !imm(f))]
    // Under unified texturing, ptxas counts a sampler as one more operand, and so the last one as an offset.
    #![requires(4.3, sm_30 if b && !texmode_independent)]
    #![requires(7.1, sm_60 if p)]
    #![rule({.cube, .acube} => .ctype == .f32, "cubemap coordinates are `.f32`")]
    #![rule({.2dms, .a2dms} => .ctype == .s32, "multi-sample coordinates are `.s32`")]
    #![rule({.level, .grad} => !{.2dms, .a2dms})]
    #![rule(e => !{.cube, .acube}, "a cubemap takes no offset")]
    #![rule(texmode_independent => b, "`texmode_independent` needs a sampler between the texture and the coordinates")]
    #![rule(b && !texmode_independent => {.1d, .2d, .3d} || .cube && !vector(c),
            "a separate sampler needs `texmode_independent`")]
    #![rule(f && e => .ctype == .f32, "a depth comparison needs `.f32` coordinates")]
    #![rule(f && (e || !imm(f) && .ctype == .f32) => !.3d, "a `.3d` texture takes no depth comparison")]
}
