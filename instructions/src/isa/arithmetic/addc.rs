//! Adds two integers and the carry flag.

builtin_ptx_instr! {
    // The manual has neither `.sat` nor 16 bits, which ptxas takes without `.cc`.
    Int: addc{.cc}{.sat}.type  d, a, b;

    .type = { .u16, .u32, .u64,
              .s16, .s32, .s64 };

    #![operands(d: out type; a, b: type)]
    #![effects(reads_carry; writes_carry if .cc)]
    #![requires(1.2)]
    #![requires(4.3, sm_20 if .cc && {.u64, .s64})]
    #![rule(.sat => .s32)]
    #![rule(.cc => !{.sat, .u16, .s16})]
}
