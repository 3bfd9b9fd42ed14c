//! `copysign`.

crate::ptx_instr! {
    copysign.type  d, a, b;

    .type = { .f32, .f64 };
}
