//! Multiplies two integers and adds a third, all without carries.

builtin_ptx_instr! {
    // The manual has only `.u64`; ptxas takes `.s64` too.
    clmad.mode.type d, a, b, c;

    .mode = { .hi, .lo };
    .type = { .u64, .s64 };

    #![head(.mode)]
    #![operands(d: out type; a, b, c: type)]
    #![effects(none)]
    #![requires(9.3, sm_80)]
}
