//! `lg2`.

crate::ptx_instr! {
    lg2.approx{.ftz}.f32  d, a;
}
