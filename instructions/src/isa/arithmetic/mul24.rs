//! Multiplies two 24-bit integers.

builtin_ptx_instr! {
    mul24.mode.type  d, a, b;

    .mode = { .hi, .lo };
    .type = { .u32, .s32 };

    #![head(.mode)]
    #![operands(d: out type; a, b: type)]
    #![effects(none)]
    #![computes(d = low(a, 24) * low(b, 24) if .lo && .u32; d = extend(a, 24) * extend(b, 24) if .lo)]
}
