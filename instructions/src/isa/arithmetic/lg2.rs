//! Approximates the base-2 logarithm of a number.

builtin_ptx_instr! {
    F32:    lg2.approx{.ftz}.f32  d, a;

    // The spelling before PTX ISA 1.4.
    Legacy: lg2.f32  d, a;

    #![operands(d: out type; a: type)]
    #![effects(none)]

    for F32 { #[requires(1.4)] }
    for Legacy { #[rule(version < 1.4, "`.approx` is required from PTX ISA 1.4 on")] }
}
