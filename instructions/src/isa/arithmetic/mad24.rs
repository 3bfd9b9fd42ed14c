//! Multiplies two 24-bit integers and adds a 32-bit one.

builtin_ptx_instr! {
    Int: mad24.mode.type  d, a, b, c;
    Sat: mad24.hi.sat.s32 d, a, b, c;

    .mode = { .hi, .lo };
    .type = { .u32, .s32 };

    #![head(.mode .hi)]
    #![operands(d: out type; a, b, c: type)]
    #![effects(none)]
}
