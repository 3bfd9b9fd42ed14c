//! Shifts the 64 bits of two words, and keeps 32 of them.

builtin_ptx_instr! {
    Left:  shf.l.mode.b32  d, a, b, c;
    Right: shf.r.mode.b32  d, a, b, c;

    .mode = { .clamp, .wrap };

    #![head(.l .r)]
    #![operands(d: out .b32; a, b: .b32; c: .u32)]
    #![effects(none)]
    #![requires(3.1, sm_32)]

    for Left { #[computes(d = (b << 32 | a) << (c & 31) >> 32 if .wrap; d = (b << 32 | a) << min(c, 32) >> 32)] }
    for Right { #[computes(d = (b << 32 | a) >> (c & 31) if .wrap; d = (b << 32 | a) >> min(c, 32))] }
}
