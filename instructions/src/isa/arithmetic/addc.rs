//! Adds two integers and the carry flag.

builtin_ptx_instr! {
    Int:   addc{.cc}.type  d, a, b;

    // Not in the manual: without `.cc`, ptxas also takes saturation and 16 bits.
    Sat:   addc.sat.s32  d, a, b;
    Int16: addc.type1    d, a, b;

    Type:      .type  = { .u32, .s32, .u64, .s64 };
    Int16Type: .type1 = { .u16, .s16 };

    #![operands(d: out type; a, b: type)]
    #![effects(reads_carry; writes_carry if .cc)]
    #![requires(1.2)]

    for Int { #[requires(4.3, sm_20 if .cc && {.u64, .s64})] }
}
