//! Multiplies two integers, then adds a third and the carry flag.

builtin_ptx_instr! {
    // The manual has `{.hi,.lo}`, which looks optional and is not.
    Int:   madc.mode{.cc}.type  d, a, b, c;

    // Not in the manual: without `.cc`, ptxas also takes saturation and 16 bits.
    Sat:   madc.hi.sat.s32  d, a, b, c;
    Int16: madc.mode.type1  d, a, b, c;

               .mode  = { .hi, .lo };
    Type:      .type  = { .u32, .s32, .u64, .s64 };
    Int16Type: .type1 = { .u16, .s16 };

    #![head(.mode .hi)]
    #![operands(d: out type; a, b, c: type)]
    #![effects(reads_carry; writes_carry if .cc)]
    #![requires(3.0, sm_20)]

    for Int { #[requires(4.3 if .cc && {.u64, .s64})] }
}
