//! Adds two integers and the carry flag.

crate::ptx_instr! {
    #![operands(d: out type; a, b: type)]
    #![requires(1.2)]

    #[name = Int]
    #[requires(4.3, sm_20 if .cc && {.u64, .s64})]
    addc{.cc}.type  d, a, b;

    // Not in the manual: without `.cc`, ptxas also takes saturation and 16 bits.
    #[name = Sat]   addc.sat.s32  d, a, b;
    #[name = Int16] addc.type1    d, a, b;

    #[name = Type]      .type  = { .u32, .s32, .u64, .s64 };
    #[name = Int16Type] .type1 = { .u16, .s16 };
}
