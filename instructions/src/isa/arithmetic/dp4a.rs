//! Adds to `c` the dot product of two vectors of four bytes.

builtin_ptx_instr! {
    dp4a.atype.btype  d, a, b, c;

    Type: .atype = .btype = { .u32, .s32 };

    #![operands(d: out .u32; a: .atype; b: .btype; c: .u32)]
    #![effects(none)]
    #![requires(5.0, sm_61)]
}
