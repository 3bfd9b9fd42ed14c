//! `vset2`.

crate::ptx_instr! {
    vset2.atype.btype.cmp  d{.mask}, a{.asel}, b{.bsel}, c;

    vset2.atype.btype.cmp.add  d{.mask}, a{.asel}, b{.bsel}, c;

    .atype = .btype = { .u32, .s32 };
    .cmp   = { .eq, .ne, .lt, .le, .gt, .ge };
    .mask  = { .h0, .h1, .h10 };
    .asel  = .bsel  = { .hxy, where x,y are from { 0, 1, 2, 3 } };
}
