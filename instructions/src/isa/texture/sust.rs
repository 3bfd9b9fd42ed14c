//! `sust` stores to a surface, as raw bytes or as a formatted sample.

crate::ptx_instr! {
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
    // ptxas also takes a scalar for any coordinates, unused coordinates, and a value whose length is not `.vec`.
    #![operands(
        a: surfref | reg .u64;
        b: reg .s32 | [.s32; 1] | [.s32; 2] | [.s32; 4] if .1d;
        b: reg .s32 | [.s32; 2] | [.s32; 4] if {.2d, .a1d};
        b: reg .s32 | [.s32; 4]
    )]
    #![requires(1.5)]
    #![requires(3.1, sm_20 if reg(a))]
    #![requires(2.0 if !.trap)]
    #![requires(2.0, sm_20 if {.p, .cop})]
    #![requires(3.0, sm_20 if {.3d, .a1d, .a2d})]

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
