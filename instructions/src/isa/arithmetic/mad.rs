//! `mad`.

crate::ptx_instr! {
    mad.mode.type  d, a, b, c;
    mad.hi.sat.s32 d, a, b, c;

    .mode = { .hi, .lo, .wide };
    .type = { .u16, .u32, .u64,
              .s16, .s32, .s64 };

    ------------------------------------------------------------
    mad{.hi,.lo}.cc.type  d, a, b, c;

    .type = { .u32, .s32, .u64, .s64 };

    ------------------------------------------------------------
    mad{.ftz}{.sat}.f32      d, a, b, c;
    mad.rnd{.ftz}{.sat}.f32  d, a, b, c;
    mad.rnd.f64              d, a, b, c;

    .rnd = { .rn, .rz, .rm, .rp };
}
