//! Approximates the base-2 logarithm of a number.

crate::ptx_instr! {
    #![operands(d: out type; a: type)]

    #[name = F32]
    #[requires(1.4)]
    lg2.approx{.ftz}.f32  d, a;

    // The spelling before PTX ISA 1.4.
    #[name = Legacy]
    #[rule(version < 1.4, "`.approx` is required from PTX ISA 1.4 on")]
    lg2.f32  d, a;
}
