//! Makes a mask of `b` one-bits that starts at position `a`.

builtin_ptx_instr! {
    Plain: bmsk.mode.b32  d, a, b;

    .mode = { .clamp, .wrap };

    #![operands(d: out .u32; a, b: .u32)]
    #![effects(none)]
    #![computes(d = low(-1, b & 31) << (a & 31) if .wrap; d = low(-1, b) << a)]
    #![requires(7.6, sm_70)]
}
