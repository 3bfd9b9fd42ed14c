//! `dp2a`.

crate::ptx_instr! {
    dp2a.mode.atype.btype  d, a, b, c;

    .atype = .btype = { .u32, .s32 };
    .mode = { .lo, .hi };
}
