//! Finds the n-th one-bit of a mask, counting up or down from a position.

builtin_ptx_instr! {
    Plain: fns.b32 d, mask, base, offset;

    #![operands(d: out .b32; mask, base, offset: .b32)]
    #![effects(none)]
    #![requires(6.0, sm_30)]
}
