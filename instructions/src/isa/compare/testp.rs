//! `testp`.

crate::ptx_instr! {
    testp.op.type  p, a;

    .op   = { .finite, .infinite,
              .number, .notanumber,
              .normal, .subnormal };
    .type = { .f32, .f64 };
}
