//! `vmad`.

crate::ptx_instr! {
    vmad.dtype.atype.btype{.sat}{.scale}     d, {-}a{.asel}, {-}b{.bsel},
                                             {-}c;
    vmad.dtype.atype.btype.po{.sat}{.scale}  d, a{.asel}, b{.bsel}, c;

    .dtype = .atype = .btype = { .u32, .s32 };
    .asel  = .bsel  = { .b0, .b1, .b2, .b3, .h0, .h1 };
    .scale = { .shr7, .shr15 };
}
