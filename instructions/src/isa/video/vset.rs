//! `vset`.

crate::ptx_instr! {
    vset.atype.btype.cmp       d, a{.asel}, b{.bsel};
    vset.atype.btype.cmp.op2   d, a{.asel}, b{.bsel}, c;

    vset.atype.btype.cmp  d.dsel, a{.asel}, b{.bsel}, c;

    .atype = .btype = { .u32, .s32 };
    .cmp   = { .eq, .ne, .lt, .le, .gt, .ge };
    .dsel  = .asel  = .bsel  = { .b0, .b1, .b2, .b3, .h0, .h1 };
    .op2   = { .add, .min, .max };
}
