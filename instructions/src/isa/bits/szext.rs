//! Sign-extends or zero-extends the low `b` bits of an integer.

builtin_ptx_instr! {
    szext.mode.type  d, a, b;

    .mode = { .clamp, .wrap };
    .type = { .u32, .s32 };

    #![operands(d: out .type; a: .type; b: .u32)]
    #![effects(none)]
    #![computes(
        d = extend(a, b & 31) if .wrap && .s32;
        d = low(a, b & 31) if .wrap;
        d = extend(a, b) if .s32;
        d = low(a, b)
    )]
    #![requires(7.6, sm_70)]
}
