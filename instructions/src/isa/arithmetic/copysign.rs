//! Combines the sign of `a` with the magnitude of `b`.

builtin_ptx_instr! {
    copysign.type  d, a, b;

    .type = { .f32, .f64 };

    #![operands(d: out type; a, b: type)]
    #![effects(none)]
    #![requires(2.0, sm_20)]
}
