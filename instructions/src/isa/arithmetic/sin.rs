//! Approximates the sine of an angle.

crate::ptx_instr! {
    #![operands(d: out type; a: type)]

    #[name = F32]
    #[requires(1.4)]
    sin.approx{.ftz}.f32  d, a;

    #[name = TwoPi]
    #[requires(9.5)]
    sin.approx.2pi.ftz.f32  d, a;

    // The spelling before PTX ISA 1.4.
    #[name = Legacy]
    #[rule(version < 1.4, "`.approx` is required from PTX ISA 1.4 on")]
    sin.f32  d, a;
}
