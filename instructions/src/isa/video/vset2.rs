//! Compares the two half-words of two registers, lane by lane.

builtin_ptx_instr! {
    Merge:      vset2.atype.btype.cmp      d{.mask}, a{.asel}, b{.bsel}, c;
    Accumulate: vset2.atype.btype.cmp.add  d{.mask}, a{.asel}, b{.bsel}, c;

    Type:     .atype = .btype = { .u32, .s32 };
              .cmp   = { .eq, .ne, .lt, .le, .gt, .ge };
              .mask  = { .h0, .h1, .h10 };
    Selector: .asel  = .bsel  = { .hxy, where x,y are from { 0, 1, 2, 3 } };

    #![boxed]
    #![operands(d: out .u32; a, b, c: reg .u32)]
    #![effects(none)]
    #![requires(3.0, sm_30)]
}
