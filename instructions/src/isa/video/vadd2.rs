//! `vadd2`.

crate::ptx_instr! {
    vop2.dtype.atype.btype{.sat}  d{.mask}, a{.asel}, b{.bsel}, c;

    vop2.dtype.atype.btype.add  d{.mask}, a{.asel}, b{.bsel}, c;

     vop2  = { vadd2, vsub2, vavrg2, vabsdiff2, vmin2, vmax2 };
    .dtype = .atype = .btype = { .u32, .s32 };
    .mask  = { .h0, .h1, .h10 };
    .asel  = .bsel  = { .hxy, where x,y are from { 0, 1, 2, 3 } };
}
