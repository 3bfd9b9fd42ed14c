//! Finds the highest bit of an integer that is not a sign bit.

builtin_ptx_instr! {
    Plain: bfind{.shiftamt}.type  d, a;

    .type = { .u32, .u64,
              .s32, .s64 };

    #![operands(d: out .u32; a: .type)]
    #![effects(none)]
    #![requires(2.0, sm_20)]
}
