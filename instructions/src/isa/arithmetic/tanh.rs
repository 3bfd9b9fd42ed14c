//! `tanh`.

crate::ptx_instr! {
    tanh.approx.f32 d, a;

    ------------------------------------------------------------
    tanh.approx.type d, a;

    .type = {.f16, .f16x2, .bf16, .bf16x2}
}
