//! Loads unformatted data from a surface.

builtin_ptx_instr! {
    // ptxas also takes a vector result without `.vec`.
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
        d: out .dtype+ | [.dtype+; 1] | [.b8+ | _; 2] | [.b8+ | _; 4]
    )]
    // ptxas drops a load whose result is unread even with `.trap`, but the manual promises the trap.
    #![effects(load(surface) through a; side_effect if .trap; volatile if .cv)]
    #![use(surface_element)]
    #![requires(2.0, sm_20 if .cop)]
    #![requires(3.0, sm_20 if {.3d, .a1d, .a2d})]
    #![rule(.v4 => !.b64)]
}
