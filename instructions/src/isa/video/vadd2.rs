//! Adds, subtracts, averages or compares the two half-words of two registers, lane by lane.

builtin_ptx_instr! {
    Merge:      vop2.dtype.atype.btype{.sat}  d{.mask}, a{.asel}, b{.bsel}, c;
    Accumulate: vop2.dtype.atype.btype.add    d{.mask}, a{.asel}, b{.bsel}, c;

    Op:       vop2   = { vadd2, vsub2, vavrg2, vabsdiff2, vmin2, vmax2 };
    Type:     .dtype = .atype = .btype = { .u32, .s32 };
              .mask  = { .h0, .h1, .h10 };
    Selector: .asel  = .bsel  = { .hxy, where x,y are from { 0, 1, 2, 3 } };

    #![name = Vadd2]
    #![boxed]
    #![operands(d: out .u32; a, b, c: reg .u32)]
    #![effects(none)]
    #![requires(3.0, sm_30)]
}
