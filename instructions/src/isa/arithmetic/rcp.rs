//! `rcp`.

crate::ptx_instr! {
    rcp.approx{.ftz}.f32  d, a;
    rcp.rnd{.ftz}.f32     d, a;
    rcp.rnd.f64           d, a;

    .rnd = { .rn, .rz, .rm, .rp };

    ------------------------------------------------------------
    rcp.approx.ftz.f64  d, a;
}
