//! `vset4`.

crate::ptx_instr! {
    vset4.atype.btype.cmp  d{.mask}, a{.asel}, b{.bsel}, c;

    vset4.atype.btype.cmp.add  d{.mask}, a{.asel}, b{.bsel}, c;

    .atype = .btype = { .u32, .s32 };
    .cmp   = { .eq, .ne, .lt, .le, .gt, .ge };
    .mask  = { .b0,
               .b1, .b10
               .b2, .b20, .b21, .b210,
               .b3, .b30, .b31, .b310, .b32, .b320, .b321, .b3210 };
    .asel = .bsel = .bxyzw, where x,y,z,w are from { 0, ..., 7 };
}
