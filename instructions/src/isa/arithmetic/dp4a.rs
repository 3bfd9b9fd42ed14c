//! `dp4a`.

crate::ptx_instr! {
    dp4a.atype.btype  d, a, b, c;

    .atype = .btype = { .u32, .s32 };
}
