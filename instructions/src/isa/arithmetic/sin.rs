//! Approximates the sine of an angle.

builtin_ptx_instr! {
    F32:    sin.approx{.ftz}.f32    d, a;
    TwoPi:  sin.approx.2pi.ftz.f32  d, a;

    // The spelling before PTX ISA 1.4.
    Legacy: sin.f32  d, a;

    #![operands(d: out type; a: type)]
    #![effects(none)]

    for F32 { #[requires(1.4)] }
    for TwoPi { #[requires(9.5)] }
    for Legacy { #[rule(version < 1.4, "`.approx` is required from PTX ISA 1.4 on")] }
}
