//! Multiplies two integers, then adds a third and the carry flag.

builtin_ptx_instr! {
    // The manual has `{.hi,.lo}`, which looks optional and is not. It has neither `.sat` nor 16 bits, which ptxas takes
    // without `.cc`.
    Int: madc.mode{.cc}{.sat}.type  d, a, b, c;

    .mode = { .hi, .lo };
    .type = { .u16, .u32, .u64,
              .s16, .s32, .s64 };

    #![head(.mode)]
    #![operands(d: out type; a, b, c: type)]
    #![effects(reads_carry; writes_carry if .cc)]
    #![requires(3.0, sm_20)]
    #![requires(4.3 if .cc && {.u64, .s64})]
    #![rule(.sat => .hi && .s32, "`.sat` is only for `madc.hi` of `.s32`")]
    #![rule(.cc => !{.sat, .u16, .s16})]
}
