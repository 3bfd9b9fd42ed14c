//! Stores to a surface, as raw bytes or as a formatted sample.

builtin_ptx_instr! {
    // The manual has one line for `{1d,2d,3d}` and another for `{a1d,a2d}`.
    Byte:   sust.b.geom{.cop}.vec.ctype.clamp  [a, b], c;

    // The manual lacks `{.cop}` and the array geometries here.
    Sample: sust.p.geom{.cop}.vec.b32.clamp    [a, b], c;

    .geom  = { .1d, .2d, .3d, .a1d, .a2d };
    .cop   = { .wb, .cg, .cs, .wt };
    .vec   = { none, .v2, .v4 };
    .ctype = { .b8 , .b16, .b32, .b64 };
    .clamp = { .trap, .clamp, .zero };

    #![head(.b .p)]
    #![use(surface_element)]
    #![requires(2.0, sm_20 if {.p, .cop})]
    #![requires(3.0, sm_20 if {.3d, .a1d, .a2d})]
    // The size of a sample depends on the surface's format.
    #![effects(store(surface) through a if .b; store(surface, _) through a if .p)]

    // ptxas also takes a value whose length is not `.vec`.
    for Byte {
        #[operands(
            c: .ctype+ | [.ctype+; .vec] if .vec;
            c: .b64+ | [.b64+; 1] | [.b32+; 2] | [.b16+; 4] if .b64;
            c: .b32+ | [.b32+; 1] | [.b16+; 2] | [.b8+; 4] if .b32;
            c: .ctype+ | [.ctype+; 1] | [.b8+; 2] | [.b8+; 4]
        )]
        #[rule(.v4 => !.b64)]
    }
    for Sample {
        #[operands(c: .b32+ | [.b32+; .vec] if .vec; c: .b32+ | [.b32+; 1] | [.b16+; 2] | [.b8+; 4])]
        #[requires(4.1, sm_30 if {.a1d, .a2d})]
    }
}
