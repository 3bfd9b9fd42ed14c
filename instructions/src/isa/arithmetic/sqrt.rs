//! `sqrt`.

crate::ptx_instr! {
    sqrt.approx{.ftz}.f32  d, a;
    sqrt.rnd{.ftz}.f32     d, a;
    sqrt.rnd.f64           d, a;

    .rnd = { .rn, .rz, .rm, .rp };
}
