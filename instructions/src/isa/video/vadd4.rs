//! Adds, subtracts, averages or compares the four bytes of two registers, lane by lane.

builtin_ptx_instr! {
    Merge:      vop4.dtype.atype.btype{.sat}  d{.mask}, a{.asel}, b{.bsel}, c;
    Accumulate: vop4.dtype.atype.btype.add    d{.mask}, a{.asel}, b{.bsel}, c;

    Op:       vop4   = { vadd4, vsub4, vavrg4, vabsdiff4, vmin4, vmax4 };
    Type:     .dtype = .atype = .btype = { .u32, .s32 };
              .mask  = { .b0,
                         .b1, .b10, // The manual lacks this comma.
                         .b2, .b20, .b21, .b210,
                         .b3, .b30, .b31, .b310, .b32, .b320, .b321, .b3210 };
    Selector: .asel  = .bsel = .bxyzw, where x,y,z,w are from { 0, ..., 7 };

    #![name = Vadd4]
    #![boxed]
    #![operands(d: out .u32; a, b, c: reg .u32)]
    #![effects(none)]
    #![requires(3.0, sm_30)]
}
