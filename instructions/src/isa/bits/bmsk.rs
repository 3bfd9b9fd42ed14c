//! Makes a mask of `b` one-bits that starts at position `a`.

builtin_ptx_instr! {
    Plain: bmsk.mode.b32  d, a, b;

    .mode = { .clamp, .wrap };

    #![operands(d: out .u32; a, b: .u32)]
    #![effects(none)]
    #![requires(7.6, sm_70)]
}
