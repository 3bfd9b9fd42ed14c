//! `suld` loads unformatted data from a surface.

crate::ptx_instr! {
    // ptxas also takes a vector result without `.vec`, a scalar for any coordinates, and unused coordinates.
    suld.b.geom{.cop}.vec.dtype.clamp  d, [a, b];

    .geom  = { .1d, .2d, .3d, .a1d, .a2d };
    .cop   = { .ca, .cg, .cs, .cv };
    .vec   = { none, .v2, .v4 };
    .dtype = { .b8 , .b16, .b32, .b64 };
    .clamp = { .trap, .clamp, .zero };

    #![name = Suld]
    #![operands(
        d: out [.dtype+ | _; .vec] if .vec;
        d: out .b64+ | [.b64+; 1] | [.b32+ | _; 2] | [.b16+ | _; 4] if .b64;
        d: out .b32+ | [.b32+; 1] | [.b16+ | _; 2] | [.b8+ | _; 4] if .b32;
        d: out .dtype+ | [.dtype+; 1] | [.b8+ | _; 2] | [.b8+ | _; 4];
        a: surfref | reg .u64;
        b: reg .s32 | [.s32; 1] | [.s32; 2] | [.s32; 4] if .1d;
        b: reg .s32 | [.s32; 2] | [.s32; 4] if {.2d, .a1d};
        b: reg .s32 | [.s32; 4]
    )]
    #![requires(1.5)]
    #![requires(3.1, sm_20 if reg(a))]
    #![requires(2.0 if !.trap)]
    #![requires(2.0, sm_20 if .cop)]
    #![requires(3.0, sm_20 if {.3d, .a1d, .a2d})]
    #![rule(.v4 => !.b64)]
}
