//! Starts `D = A * B + D` for a warpgroup, where only half of A is stored.

builtin_ptx_instr! {
    // The manual requires `.aligned` in every form; ptxas does not insist on it.

    F16Desc:  wgmma.mma_async.sp.sync{.aligned}.shape.dtype.f16.f16
                  d, a-desc, b-desc, sp-meta, sp-sel, scale-d, imm-scale-a, imm-scale-b, imm-trans-a, imm-trans-b;
    F16Reg:   wgmma.mma_async.sp.sync{.aligned}.shape.dtype.f16.f16
                  d, a, b-desc, sp-meta, sp-sel, scale-d, imm-scale-a, imm-scale-b, imm-trans-b;

    F16Shape:        .shape = {.m64n8k32, .m64n16k32, .m64n24k32, .m64n32k32,
                               .m64n40k32, .m64n48k32, .m64n56k32, .m64n64k32,
                               .m64n72k32, .m64n80k32, .m64n88k32, .m64n96k32,
                               .m64n104k32, .m64n112k32, .m64n120k32, .m64n128k32,
                               .m64n136k32, .m64n144k32, .m64n152k32, .m64n160k32,
                               .m64n168k32, .m64n176k32, .m64n184k32, .m64n192k32,
                               .m64n200k32, .m64n208k32, .m64n216k32, .m64n224k32,
                               .m64n232k32, .m64n240k32, .m64n248k32, .m64n256k32};
    AccumulatorType: .dtype = {.f16, .f32};

    Bf16Desc: wgmma.mma_async.sp.sync{.aligned}.shape.dtype.bf16.bf16
                  d, a-desc, b-desc, sp-meta, sp-sel, scale-d, imm-scale-a, imm-scale-b, imm-trans-a, imm-trans-b;
    Bf16Reg:  wgmma.mma_async.sp.sync{.aligned}.shape.dtype.bf16.bf16
                  d, a, b-desc, sp-meta, sp-sel, scale-d, imm-scale-a, imm-scale-b, imm-trans-b;

    F32Type: .dtype = {.f32};

    Tf32Desc: wgmma.mma_async.sp.sync{.aligned}.shape.dtype.tf32.tf32
                  d, a-desc, b-desc, sp-meta, sp-sel, scale-d, imm-scale-a, imm-scale-b;
    Tf32Reg:  wgmma.mma_async.sp.sync{.aligned}.shape.dtype.tf32.tf32
                  d, a, b-desc, sp-meta, sp-sel, scale-d, imm-scale-a, imm-scale-b;

    Tf32Shape: .shape = {.m64n8k16, .m64n16k16, .m64n24k16, .m64n32k16,
                         .m64n40k16, .m64n48k16, .m64n56k16, .m64n64k16,
                         .m64n72k16, .m64n80k16, .m64n88k16, .m64n96k16,
                         .m64n104k16, .m64n112k16, .m64n120k16, .m64n128k16,
                         .m64n136k16, .m64n144k16, .m64n152k16, .m64n160k16,
                         .m64n168k16, .m64n176k16, .m64n184k16, .m64n192k16,
                         .m64n200k16, .m64n208k16, .m64n216k16, .m64n224k16,
                         .m64n232k16, .m64n240k16, .m64n248k16, .m64n256k16};

    F8Desc:   wgmma.mma_async.sp.sync{.aligned}.shape.dtype.atype.btype
                  d, a-desc, b-desc, sp-meta, sp-sel, scale-d, imm-scale-a, imm-scale-b;
    F8Reg:    wgmma.mma_async.sp.sync{.aligned}.shape.dtype.atype.btype
                  d, a, b-desc, sp-meta, sp-sel, scale-d, imm-scale-a, imm-scale-b;

    F8Shape: .shape = {.m64n8k64, .m64n16k64, .m64n24k64, .m64n32k64,
                       .m64n40k64, .m64n48k64, .m64n56k64, .m64n64k64,
                       .m64n72k64, .m64n80k64, .m64n88k64, .m64n96k64,
                       .m64n104k64, .m64n112k64, .m64n120k64, .m64n128k64,
                       .m64n136k64, .m64n144k64, .m64n152k64, .m64n160k64,
                       .m64n168k64, .m64n176k64, .m64n184k64, .m64n192k64,
                       .m64n200k64, .m64n208k64, .m64n216k64, .m64n224k64,
                       .m64n232k64, .m64n240k64, .m64n248k64, .m64n256k64};
    F8Type:  .atype = {.e4m3, .e5m2};
             .btype = {.e4m3, .e5m2};
             .dtype = {.f16, .f32};

    Int8Desc: wgmma.mma_async.sp.sync{.aligned}.shape{.satfinite}.s32.atype.btype
                  d, a-desc, b-desc, sp-meta, sp-sel, scale-d;
    Int8Reg:  wgmma.mma_async.sp.sync{.aligned}.shape{.satfinite}.s32.atype.btype
                  d, a, b-desc, sp-meta, sp-sel, scale-d;

    Int8Shape: .shape = {.m64n8k64, .m64n16k64, .m64n24k64, .m64n32k64,
                         .m64n48k64, .m64n64k64, .m64n80k64, .m64n96k64,
                         .m64n112k64, .m64n128k64, .m64n144k64, .m64n160k64,
                         .m64n176k64, .m64n192k64, .m64n208k64, .m64n224k64,
                         .m64n240k64, .m64n256k64};
    Int8Type:  .atype = {.s8, .u8};
               .btype = {.s8, .u8};

    #![name = WgmmaMmaAsyncSp]
    #![boxed]
    #![requires(8.2, sm_90a)]
    #![use(wgmma_product)]
    #![registers(needs len(d) + 27; needs len(d) + len(a) + 27)]
    #![operands(sp-meta: .b32 | [reg .b32; _]; sp-sel: imm(0) if k == 64; sp-sel: imm(0, 1))]
    #![rule(!imm(sp-meta), "`mov` the metadata to a register first")]
}
