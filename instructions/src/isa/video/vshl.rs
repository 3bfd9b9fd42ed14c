//! `vshl`.

crate::ptx_instr! {
    vop.dtype.atype.u32{.sat}.mode       d, a{.asel}, b{.bsel};
    vop.dtype.atype.u32{.sat}.mode.op2   d, a{.asel}, b{.bsel}, c;

    vop.dtype.atype.u32{.sat}.mode  d.dsel, a{.asel}, b{.bsel}, c;

     vop   = { vshl, vshr };
    .dtype = .atype = { .u32, .s32 };
    .mode  = { .clamp, .wrap };
    .dsel  = .asel  = .bsel  = { .b0, .b1, .b2, .b3, .h0, .h1 };
    .op2   = { .add, .min, .max };
}
