//! Combines the sign of `a` with the magnitude of `b`.

crate::ptx_instr! {
    #![operands(d: out type; a, b: type)]
    #![requires(2.0, sm_20)]

    copysign.type  d, a, b;

    .type = { .f32, .f64 };
}
