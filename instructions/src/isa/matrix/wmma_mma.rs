//! Computes `D = A * B + C` on the matrix fragments that a warp got from `wmma.load`.

builtin_ptx_instr! {
    // Older versions spell this form without `.aligned`, and may saturate it.
    F16:  wmma.mma.sync{.aligned}.alayout.blayout.shape.dtype.ctype{.satfinite}        d, a, b, c;
    Int8: wmma.mma.sync.aligned.alayout.blayout.shape.s32.atype.btype.s32{.satfinite}  d, a, b, c;

    Layout:          .alayout = {.row, .col};
                     .blayout = {.row, .col};
    Shape:           .shape   = {.m16n16k16, .m8n32k16, .m32n8k16};
    AccumulatorType: .dtype   = {.f16, .f32};
    Int8Type:        .atype   = {.s8, .u8};
                     .btype   = {.s8, .u8};
                     .ctype   = {.f16, .f32};

    Bf16: wmma.mma.sync.aligned.alayout.blayout.shape.f32.atype.btype.f32 d, a, b, c;

    Bf16Type: .atype = {.bf16 };
              .btype = {.bf16};

    Tf32: wmma.mma.sync.aligned.alayout.blayout.shape.f32.atype.btype.f32 d, a, b, c;

    Tf32Shape: .shape = {.m16n16k8 };
    Tf32Type:  .atype = {.tf32 };
               .btype = {.tf32};

    F64:  wmma.mma.sync.aligned.alayout.blayout.shape{.rnd}.f64.f64.f64.f64 d, a, b, c;

    // The manual has only `.m8n8k4`; ptxas assembles the other two as well.
    F64Shape: .shape = {.m8n8k4, .m16n16k8, .m16n16k16};
              .rnd   = { .rn, .rz, .rm, .rp };

    Int4: wmma.mma.sync.aligned.row.col.shape.s32.atype.btype.s32{.satfinite} d, a, b, c;

    Int4Shape: .shape = {.m8n8k32};
    Int4Type:  .atype = {.s4, .u4};
               .btype = {.s4, .u4};

    B1:   wmma.mma.op.popc.sync.aligned.row.col.shape.s32.atype.btype.s32 d, a, b, c;

    B1Shape: .shape = {.m8n8k128};
    B1Type:  .atype = {.b1};
             .btype = {.b1};
             .op    = {.xor, .and}

    #![rule(.atype => .atype == .btype, "the types of A and B must be the same")]
    #![operands(d: out [.s32 | _; m * n / 32] if .s32; d: out [reg .f32 | _; 8])]
    #![operands(c: [.s32; m * n / 32] if .s32; c: [reg .f32 | imm .f32; 8])]
    #![effects(synchronizes, convergent)]
    #![orders(aligned)]

    for F16 {
        #[requires(6.0, sm_70)]
        #[requires(6.1 if !.m16n16k16)]
        #[requires(6.3 if .aligned)]
        #[rule(version >= 6.3 => .aligned, "add `.aligned`, which is required from PTX 6.3 on")]
        #[rule(.satfinite => version < 6.5, "remove `.satfinite`: from PTX 6.5 on, it is only for integers")]
        #[operands(d: out [.f16x2 | _; 4] if .dtype == .f16; a, b: [.f16x2; 8]; c: [.f16x2; 4] if .ctype == .f16)]
    }
    for Int8 {
        #[requires(6.3, sm_72)]
        #[operands(a: [.s32; m / 8]; b: [.s32; n / 8])]
    }
    for Bf16 {
        #[requires(7.0, sm_80)]
        #[operands(a: [.bf16x2; m / 4]; b: [.bf16x2; n / 4])]
    }
    for Tf32 {
        #[requires(7.0, sm_80)]
        #[operands(a, b: [.tf32; 4])]
    }
    for F64 {
        #[requires(7.0, sm_80)]
        #[operands(d: out [.b64 | _; m * n / 32]; a, b: [.b64; m * k / 32]; c: [.b64; m * n / 32])]
    }
    for Int4 {
        #[requires(6.3, sm_75)]
        #[operands(a, b: [.s32; 1])]
    }
    for B1 {
        #[requires(6.3, sm_75)]
        #[requires(7.1, sm_80 if .and)]
        #[operands(a, b: [.s32; 1])]
    }
}
