//! Approximates the hyperbolic tangent of a number.

builtin_ptx_instr! {
    F32:  tanh.approx.f32 d, a;

    Half: tanh.approx.type d, a;

    .type = {.f16, .f16x2, .bf16, .bf16x2}

    #![operands(d: out type; a: type)]
    #![effects(none)]
    #![requires(7.0, sm_75)]

    for Half { #[requires(7.8, sm_90 if {.bf16, .bf16x2})] }
}
