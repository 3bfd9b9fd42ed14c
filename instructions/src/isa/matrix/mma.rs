//! Computes `D = A * B + C` on dense matrices that are spread over the registers of a warp.

builtin_ptx_instr! {
    // This shape is four products at once, one for each eight threads.
    F16M8n8k4:    mma.sync.aligned.m8n8k4.alayout.blayout.dtype.f16.f16.ctype  d, a, b, c;
    F16M16n8k8:   mma.sync.aligned.m16n8k8.row.col.dtype.f16.f16.ctype         d, a, b, c;
    F16M16n8k16:  mma.sync.aligned.m16n8k16.row.col.dtype.f16.f16.ctype        d, a, b, c;

    Layout:          .alayout = {.row, .col};
                     .blayout = {.row, .col};
    AccumulatorType: .ctype   = {.f16, .f32};
                     .dtype   = {.f16, .f32};

    Tf32M16n8k4:  mma.sync.aligned.m16n8k4.row.col.f32.tf32.tf32.f32        d, a, b, c;
    AltM16n8k8:   mma.sync.aligned.m16n8k8.row.col.f32.atype.btype.f32      d, a, b, c;
    Bf16M16n8k16: mma.sync.aligned.m16n8k16.row.col.f32.bf16.bf16.f32       d, a, b, c;

    // Not in the manual; ptxas assembles it.
    AltM8n8k4:    mma.sync.aligned.m8n8k4.alayout.blayout.f32.atype.btype.f32 d, a, b, c;

    AltType: .atype = {.bf16, .tf32};
             .btype = {.bf16, .tf32};

    // Where the manual has `.f8type` or `.f8f6f4type` twice, `.atype.btype` gives each field a name.
    F8:           mma.sync.aligned.shape.row.col.dtype.atype.btype.ctype  d, a, b, c;

    F8Type:  .atype = .btype = {.e4m3, .e5m2};
    F8Shape: .shape = {.m16n8k16, .m16n8k32};

    // The manual has only `.m16n8k32` and sm_120; with 8-bit types, ptxas takes both shapes, from sm_100 on.
    F8f6f4:       mma.sync.aligned.shape.row.col.kind.dtype.atype.btype.ctype d, a, b, c;

    F8f6f4Type: .atype = .btype = {.e4m3, .e5m2, .e3m2, .e2m3, .e2m1};
    F8f6f4Kind: .kind  = {.kind::f8f6f4};

    Mxf4:         mma.sync.aligned.m16n8k64.row.col.kind.block_scale{.scale_vec_size}.f32.e2m1.e2m1.f32.stype
                      d, a, b, c, scale-a-data, {byte-id-a, thread-id-a}, scale-b-data, {byte-id-b, thread-id-b};

    Mxf4Kind:         .kind           = {.kind::mxf4};
    Mxf4ScaleVecSize: .scale_vec_size = {.scale_vec::2X};
    MxScaleType:      .stype          = {.ue8m0};

    Mxf4nvf4:     mma.sync.aligned.m16n8k64.row.col.kind.block_scale.scale_vec_size.f32.e2m1.e2m1.f32.stype
                      d, a, b, c, scale-a-data, {byte-id-a, thread-id-a}, scale-b-data, {byte-id-b, thread-id-b};

    Mxf4nvf4Kind:         .kind           = {.kind::mxf4nvf4};
    Mxf4nvf4ScaleVecSize: .scale_vec_size = {.scale_vec::2X, .scale_vec::4X};
    Mxf4nvf4ScaleType:    .stype          = {.ue8m0, .ue4m3};

    Mxf8f6f4:     mma.sync.aligned.m16n8k32.row.col.kind.block_scale{.scale_vec_size}.f32.atype.btype.f32.stype
                      d, a, b, c, scale-a-data, {byte-id-a, thread-id-a}, scale-b-data, {byte-id-b, thread-id-b};

    Mxf8f6f4Kind:         .kind           = {.kind::mxf8f6f4};
    Mxf8f6f4ScaleVecSize: .scale_vec_size = {.scale_vec::1X};
                          .stype          = {.ue8m0};

    // The manual's prose has a rounding that its line lacks.
    F64:          mma.sync.aligned.shape.row.col{.rnd}.f64.f64.f64.f64 d, a, b, c;

    // The manual misprints `.m8n8k4` as `.m8n84`.
    F64Shape: .shape = {.m8n8k4, .m16n8k4, .m16n8k8, .m16n8k16};
              .rnd   = {.rn, .rz, .rm, .rp};

    Int8:         mma.sync.aligned.shape.row.col{.satfinite}.s32.atype.btype.s32 d, a, b, c;

    Int8Shape: .shape = {.m8n8k16, .m16n8k16, .m16n8k32}
    Int8Type:  .atype = {.u8, .s8};
               .btype = {.u8, .s8};

    Int4:         mma.sync.aligned.shape.row.col{.satfinite}.s32.atype.btype.s32 d, a, b, c;

    Int4Shape: .shape = {.m8n8k32, .m16n8k32, .m16n8k64}
    Int4Type:  .atype = {.u4, .s4};
               .btype = {.u4, .s4};

    B1:           mma.sync.aligned.shape.row.col.s32.b1.b1.s32.bitOp.popc d, a, b, c;

             .bitOp = {.xor, .and}
    B1Shape: .shape = {.m8n8k128, .m16n8k128, .m16n8k256}

    #![boxed]
    #![requires(6.4, sm_70)]
    #![requires(6.5, sm_75 if .m16n8k8)]
    #![requires(7.0, sm_80 if {.m16n8k16, .bf16, .tf32, .f64})]
    #![rule(.dtype && !.m8n8k4 => .dtype == .ctype, "the types of D and C must be the same")]
    #![operands(
        d: out [.f16x2 | _; m * n / 64] if .dtype == .f16;
        d: out [.s32 | _; m * n / 32] if .s32;
        d: out [reg .f32 | _; m * n / 32];
        c: [.f16x2; m * n / 64] if .ctype == .f16;
        c: [.s32; m * n / 32] if .s32;
        c: [reg .f32 | imm .f32; m * n / 32]
    )]
    #![effects(synchronizes, convergent)]
    #![orders(aligned)]

    for F16M8n8k4 {
        #[rule(.ctype == .f32 => .dtype == .f32, "the type of D must be `.f32` where that of C is")]
        #[operands(d: out [.f16x2 | _; 4] if .dtype == .f16; d: out [reg .f32 | _; 8]; a, b: [.f16x2; 2])]
        #[operands(c: [.f16x2; 4] if .ctype == .f16; c: [reg .f32 | imm .f32; 8])]
    }
    for F16M8n8k4, F16M16n8k8, F16M16n8k16 { #[operands(a: [.f16x2; m * k / 64]; b: [.f16x2; n * k / 64])] }
    for AltM8n8k4 {
        #[operands(d: out [reg .f32 | _; 8]; a, b: [.tf32; 4] if .tf32; a, b: [.bf16x2; 2])]
        #[operands(c: [reg .f32 | imm .f32; 8])]
    }
    for Tf32M16n8k4, AltM16n8k8, Bf16M16n8k16, AltM8n8k4 {
        #[rule(.atype => .atype == .btype, "the types of A and B must be the same")]
        #[operands(a: [.tf32; m * k / 32] if .tf32; a: [.bf16x2; m * k / 64])]
        #[operands(b: [.tf32; n * k / 32] if .tf32; b: [.bf16x2; n * k / 64])]
    }
    for F8 { #[requires(8.4, sm_89)] }
    for F8f6f4 {
        #[requires(8.6, sm_100f | sm_110f | sm_120f)]
        #[requires(8.7, sm_120f if {.e3m2, .e2m3, .e2m1})]
        #[rule(.m16n8k16 => !{.e3m2, .e2m3, .e2m1})]
    }
    for F8, F8f6f4 {
        #[requires(8.7 if {.m16n8k16, .f16})]
        #[operands(a: [.b32; k / 8]; b: [.b32; k / 16])]
    }
    for Mxf4nvf4 {
        #[requires(9.1 if .scale_vec::4X && .ue8m0)]
        #[rule(.ue4m3 => .scale_vec::4X)]
    }
    for Mxf4, Mxf4nvf4, Mxf8f6f4 {
        #[requires(8.7, sm_120f)]
        #[operands(a: [.b32; 4]; b: [.b32; 2])]
        #[use(mma_block_scale)]
    }
    for F64 {
        #[requires(7.8, sm_90 if !.m8n8k4)]
        #[operands(d: out [.b64 | _; m * n / 32]; a: [.b64; m * k / 32]; b: [.b64; n * k / 32]; c: [.b64; m * n / 32])]
    }
    for Int8 { #[operands(a: [.b32; m * k / 128]; b: [.b32; n * k / 128])] }
    for Int4 { #[operands(a: [.b32; m * k / 256]; b: [.b32; n * k / 256])] }
    for B1 {
        #[requires(7.0)]
        #[requires(7.1, sm_80 if .and)]
        #[operands(a: [.b32; m * k / 1024]; b: [.b32; n * k / 1024])]
    }
    for Int8, Int4, B1 {
        #[requires(6.5, sm_75)]
        #[requires(7.0, sm_80 if m == 16)]
    }
}
