//! Approximates the hyperbolic tangent of a number.

crate::ptx_instr! {
    #![operands(d: out type; a: type)]
    #![requires(7.0, sm_75)]

    #[name = F32]
    tanh.approx.f32 d, a;

    ------------------------------------------------------------
    #[name = Half]
    #[requires(7.8, sm_90 if {.bf16, .bf16x2})]
    tanh.approx.type d, a;

    .type = {.f16, .f16x2, .bf16, .bf16x2}
}
