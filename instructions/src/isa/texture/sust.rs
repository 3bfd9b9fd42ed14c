//! `sust`.

crate::ptx_instr! {
    sust.b.{1d,2d,3d}{.cop}.vec.ctype.clamp  [a, b], c;
    sust.p.{1d,2d,3d}.vec.b32.clamp          [a, b], c;

    sust.b.{a1d,a2d}{.cop}.vec.ctype.clamp   [a, b], c;

    .cop   = { .wb, .cg, .cs, .wt };
    .vec   = { none, .v2, .v4 };
    .ctype = { .b8 , .b16, .b32, .b64 };
    .clamp = { .trap, .clamp, .zero };
}
