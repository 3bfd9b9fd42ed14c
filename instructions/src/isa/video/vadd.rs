//! Adds, subtracts or compares a byte, half-word or word of each of two registers.

builtin_ptx_instr! {
    Plain:     vop.dtype.atype.btype{.sat}       d, a{.asel}, b{.bsel};
    Secondary: vop.dtype.atype.btype{.sat}.op2   d, a{.asel}, b{.bsel}, c;

    // The manual demands `.dsel`; ptxas does not.
    Merge:     vop.dtype.atype.btype{.sat}  d{.dsel}, a{.asel}, b{.bsel}, c;

    Op:          vop    = { vadd, vsub, vabsdiff, vmin, vmax };
    Type:        .dtype = .atype = .btype = { .u32, .s32 };
    Selector:    .dsel  = .asel  = .bsel  = { .b0, .b1, .b2, .b3, .h0, .h1 };
    SecondaryOp: .op2   = { .add, .min, .max };

    #![name = Vadd]
    #![boxed]
    #![operands(d: out .u32; a, b, c: .u32)]
    #![effects(none)]
    #![requires(2.0, sm_20)]
}
