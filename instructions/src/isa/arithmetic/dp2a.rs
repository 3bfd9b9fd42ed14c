//! Adds to `c` the dot product of two 16-bit values with two bytes.

builtin_ptx_instr! {
    dp2a.mode.atype.btype  d, a, b, c;

    Type: .atype = .btype = { .u32, .s32 };
          .mode  = { .lo, .hi };

    #![head(.mode)]
    #![operands(d: out .u32; a: .atype; b: .btype; c: .u32)]
    #![effects(none)]
    #![requires(5.0, sm_61)]
}
