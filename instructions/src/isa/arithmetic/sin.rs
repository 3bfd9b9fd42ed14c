//! `sin`.

crate::ptx_instr! {
    sin.approx{.ftz}.f32  d, a;

    ------------------------------------------------------------
    sin.approx.2pi.ftz.f32  d, a;
}
