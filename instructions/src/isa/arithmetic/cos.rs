//! `cos`.

crate::ptx_instr! {
    cos.approx{.ftz}.f32  d, a;

    ------------------------------------------------------------
    cos.approx.2pi.ftz.f32  d, a;
}
