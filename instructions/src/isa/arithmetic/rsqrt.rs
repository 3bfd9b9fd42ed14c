//! `rsqrt`.

crate::ptx_instr! {
    rsqrt.approx{.ftz}.f32  d, a;
    rsqrt.approx.f64        d, a;

    ------------------------------------------------------------
    rsqrt.approx.ftz.f64 d, a;
}
