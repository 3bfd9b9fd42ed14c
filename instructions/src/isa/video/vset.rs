//! Compares a byte, half-word or word of each of two registers.

builtin_ptx_instr! {
    Plain:     vset.atype.btype.cmp       d, a{.asel}, b{.bsel};
    Secondary: vset.atype.btype.cmp.op2   d, a{.asel}, b{.bsel}, c;

    // The manual demands `.dsel`; ptxas does not.
    Merge:     vset.atype.btype.cmp  d{.dsel}, a{.asel}, b{.bsel}, c;

    Type:        .atype = .btype = { .u32, .s32 };
                 .cmp   = { .eq, .ne, .lt, .le, .gt, .ge };
    Selector:    .dsel  = .asel  = .bsel  = { .b0, .b1, .b2, .b3, .h0, .h1 };
    SecondaryOp: .op2   = { .add, .min, .max };

    #![boxed]
    #![operands(d: out .u32; a, b, c: .u32)]
    #![effects(none)]
    #![requires(2.0, sm_20)]
}
