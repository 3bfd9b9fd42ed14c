//! `vadd4`.

crate::ptx_instr! {
    vop4.dtype.atype.btype{.sat}  d{.mask}, a{.asel}, b{.bsel}, c;

    vop4.dtype.atype.btype.add  d{.mask}, a{.asel}, b{.bsel}, c;
    vop4  = { vadd4, vsub4, vavrg4, vabsdiff4, vmin4, vmax4 };

    .dtype = .atype = .btype = { .u32, .s32 };
    .mask  = { .b0,
               .b1, .b10
               .b2, .b20, .b21, .b210,
               .b3, .b30, .b31, .b310, .b32, .b320, .b321, .b3210 };
    .asel = .bsel = .bxyzw, where x,y,z,w are from { 0, ..., 7 };
}
