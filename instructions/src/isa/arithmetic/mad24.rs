//! Multiplies two 24-bit integers and adds a 32-bit one.

builtin_ptx_instr! {
    Int: mad24.mode{.sat}.type  d, a, b, c;

    .mode = { .hi, .lo };
    .type = { .u32, .s32 };

    #![head(.mode)]
    #![operands(d: out type; a, b, c: type)]
    #![effects(none)]
    #![computes(d = low(a, 24) * low(b, 24) + c if .lo && .u32; d = extend(a, 24) * extend(b, 24) + c if .lo)]
    #![rule(.sat => .hi && .s32, "`.sat` is only for `mad24.hi` of `.s32`")]
}
