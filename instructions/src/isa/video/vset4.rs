//! Compares the four bytes of two registers, lane by lane.

builtin_ptx_instr! {
    Merge:      vset4.atype.btype.cmp      d{.mask}, a{.asel}, b{.bsel}, c;
    Accumulate: vset4.atype.btype.cmp.add  d{.mask}, a{.asel}, b{.bsel}, c;

    Type:     .atype = .btype = { .u32, .s32 };
              .cmp   = { .eq, .ne, .lt, .le, .gt, .ge };
              .mask  = { .b0,
                         .b1, .b10, // The manual lacks this comma.
                         .b2, .b20, .b21, .b210,
                         .b3, .b30, .b31, .b310, .b32, .b320, .b321, .b3210 };
    Selector: .asel  = .bsel = .bxyzw, where x,y,z,w are from { 0, ..., 7 };

    #![boxed]
    #![operands(d: out .u32; a, b, c: reg .u32)]
    #![effects(none)]
    #![requires(3.0, sm_30)]
}
