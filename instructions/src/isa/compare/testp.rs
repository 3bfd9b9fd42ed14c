//! Tests which class a floating-point number belongs to.

builtin_ptx_instr! {
    // The manual demands `.op`; ptxas does not.
    testp{.op}.type  p, a;

    .op   = { .finite, .infinite,
              .number, .notanumber,
              .normal, .subnormal };
    .type = { .f32, .f64 };

    #![operands(p: out .pred; a: .type)]
    #![effects(none)]
    #![requires(2.0, sm_20)]
}
