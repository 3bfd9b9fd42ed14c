//! Computes `D = A * B + C` on matrices in the registers of a warp, where only half of A is stored.

builtin_ptx_instr! {
    F16M16n8k16:  mma.spvariant.sync.aligned.m16n8k16.row.col.dtype.f16.f16.ctype  d, a, b, c, e, f;
    F16M16n8k32:  mma.spvariant.sync.aligned.m16n8k32.row.col.dtype.f16.f16.ctype  d, a, b, c, e, f;

    AccumulatorType: .ctype     = {.f16, .f32};
                     .dtype     = {.f16, .f32};
                     .spvariant = {.sp, .sp::ordered_metadata};

    Bf16M16n8k16: mma.spvariant.sync.aligned.m16n8k16.row.col.f32.bf16.bf16.f32     d, a, b, c, e, f;
    Bf16M16n8k32: mma.spvariant.sync.aligned.m16n8k32.row.col.f32.bf16.bf16.f32     d, a, b, c, e, f;
    Tf32M16n8k8:  mma.spvariant.sync.aligned.m16n8k8.row.col.f32.tf32.tf32.f32      d, a, b, c, e, f;
    Tf32M16n8k16: mma.spvariant.sync.aligned.m16n8k16.row.col.f32.tf32.tf32.f32     d, a, b, c, e, f;

    // The manual's line has only `.f32` accumulators; its notes and ptxas have `.f16` too.
    // Where the manual has `.f8type` or `.f8f6f4type` twice, `.atype.btype` gives each field a name.
    F8:           mma.spvariant.sync.aligned.m16n8k64.row.col.dtype.atype.btype.ctype d, a, b, c, e, f;

    F8Type: .atype = .btype = {.e4m3, .e5m2};

    F8f6f4:       mma.sp::ordered_metadata.sync.aligned.m16n8k64.row.col.kind.dtype.atype.btype.ctype d, a, b, c, e, f;

    F8f6f4Type: .atype = .btype = {.e4m3, .e5m2, .e3m2, .e2m3, .e2m1};
    // The manual omits this member's dot.
    F8f6f4Kind: .kind  = {.kind::f8f6f4};

    Mxf4:         mma.spvariant.sync.aligned.m16n8k128.row.col.kind.block_scale{.scale_vec_size}.f32.e2m1.e2m1.f32.stype
                      d, a, b, c, e, f, scale-a-data, {byte-id-a, thread-id-a}, scale-b-data, {byte-id-b, thread-id-b};

    OrderedSpvariant: .spvariant      = {.sp::ordered_metadata};
    Mxf4Kind:         .kind           = {.kind::mxf4};
    Mxf4ScaleVecSize: .scale_vec_size = {.scale_vec::2X};
    MxScaleType:      .stype          = {.ue8m0};

    Mxf4nvf4:     mma.spvariant.sync.aligned.m16n8k128.row.col.kind.block_scale.scale_vec_size.f32.e2m1.e2m1.f32.stype
                      d, a, b, c, e, f, scale-a-data, {byte-id-a, thread-id-a}, scale-b-data, {byte-id-b, thread-id-b};

    Mxf4nvf4Kind:         .kind           = {.kind::mxf4nvf4};
    Mxf4nvf4ScaleVecSize: .scale_vec_size = {.scale_vec::2X, .scale_vec::4X};
    Mxf4nvf4ScaleType:    .stype          = {.ue8m0, .ue4m3};

    Mxf8f6f4:     mma.spvariant.sync.aligned.m16n8k64.row.col.kind.block_scale
                      {.scale_vec_size}.f32.atype.btype.f32.stype
                      d, a, b, c, e, f, scale-a-data, {byte-id-a, thread-id-a}, scale-b-data, {byte-id-b, thread-id-b};

    Mxf8f6f4Kind:         .kind           = {.kind::mxf8f6f4};
    Mxf8f6f4ScaleVecSize: .scale_vec_size = {.scale_vec::1X};
                          .stype          = {.ue8m0};

    Int8:         mma.spvariant.sync.aligned.shape.row.col{.satfinite}.s32.atype.btype.s32 d, a, b, c, e, f;

    Int8Shape: .shape     = {.m16n8k32, .m16n8k64}
    Int8Type:  .atype     = {.u8, .s8};
               .btype     = {.u8, .s8};
    Spvariant: .spvariant = {.sp, .sp::ordered_metadata};

    Int4:         mma.spvariant.sync.aligned.shape.row.col{.satfinite}.s32.atype.btype.s32 d, a, b, c, e, f;

    Int4Shape: .shape = {.m16n8k64, .m16n8k128}
    Int4Type:  .atype = {.u4, .s4};
               .btype = {.u4, .s4};

    #![name = MmaSp]
    #![boxed]
    #![requires(7.1, sm_80)]
    #![requires(8.5 if .sp::ordered_metadata)]
    #![rule(.dtype => .dtype == .ctype, "the types of D and C must be the same")]
    #![rule(!imm(e), "`mov` the metadata to a register first")]
    #![operands(
        d: out [.f16x2 | _; 2] if .dtype == .f16; d: out [.s32 | _; 4] if .s32; d: out [reg .f32 | _; 4];
        c: [.f16x2; 2] if .ctype == .f16; c: [.s32; 4] if .s32; c: [reg .f32 | imm .f32; 4];
        a, b: [.b32; 4]; e: .b32 | [reg .b32; _]; f: imm(0)
    )]
    #![effects(synchronizes, convergent)]
    #![orders(aligned)]

    for F16M16n8k16, F16M16n8k32 {
        // ptxas takes any 32-bit register for `.f32` accumulators, and every selector.
        #[operands(d: out [.b32 | _; 4] if .f32; c: [.b32; 4] if .f32; a, b: [.f16x2; k / 8])]
        #[operands(f: imm(0..=3) if .m16n8k16 || .f32; f: imm(0, 1))]
    }
    for Bf16M16n8k16, Tf32M16n8k8 { #[operands(a, b: [.b32; 2]; f: imm(0..=3))] }
    for Bf16M16n8k16, Bf16M16n8k32, Tf32M16n8k8, Tf32M16n8k16 {
        #[operands(d: out [.b32 | _; 4]; c: [.b32; 4]; f: imm(0, 1))]
    }
    for F8 {
        #[requires(8.4, sm_89)]
        #[rule(.f16 => .sp::ordered_metadata)]
    }
    for F8f6f4 { #[requires(8.6, sm_100f | sm_110f | sm_120f)] }
    for F8, F8f6f4 { #[requires(8.7, sm_120f if {.f16, .e3m2, .e2m3, .e2m1})] }
    for Mxf4nvf4 {
        #[requires(9.1 if .scale_vec::4X && .ue8m0)]
        #[rule(.ue4m3 => .scale_vec::4X)]
    }
    for Mxf4, Mxf4nvf4, Mxf8f6f4 {
        #[requires(8.7, sm_120f)]
        #[requires(sm_120a | sm_121a if {.kind::mxf4, .kind::mxf4nvf4})]
        #[use(mma_block_scale)]
    }
    for Int8 { #[operands(a, b: [.b32; k / 16]; f: imm(0, 1) if .m16n8k32)] }
    for Int4 { #[operands(a, b: [.b32; k / 32]; f: imm(0, 1) if .m16n8k64)] }
}
