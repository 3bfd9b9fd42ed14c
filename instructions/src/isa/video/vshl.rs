//! Shifts a byte, half-word or word of a register.

builtin_ptx_instr! {
    Plain:     vop.dtype.atype.u32{.sat}.mode       d, a{.asel}, b{.bsel};
    Secondary: vop.dtype.atype.u32{.sat}.mode.op2   d, a{.asel}, b{.bsel}, c;

    // The manual demands `.dsel`; ptxas does not.
    Merge:     vop.dtype.atype.u32{.sat}.mode  d{.dsel}, a{.asel}, b{.bsel}, c;

    Op:          vop    = { vshl, vshr };
    Type:        .dtype = .atype = { .u32, .s32 };
                 .mode  = { .clamp, .wrap };
    Selector:    .dsel  = .asel  = .bsel  = { .b0, .b1, .b2, .b3, .h0, .h1 };
    SecondaryOp: .op2   = { .add, .min, .max };

    #![name = Vshl]
    #![boxed]
    #![operands(d: out .u32; a, b, c: .u32)]
    #![effects(none)]
    #![requires(2.0, sm_20)]
}
