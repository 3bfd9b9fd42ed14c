//! Starts to reduce the copies of an array behind a multicast fabric endpoint into shared memory.

builtin_ptx_instr! {
    // The manual requires `.relaxed.sys`; ptxas also takes `.sys` alone, or neither.
    Bit:      fabric.try_pullred.async.multimem.dst.completion_mechanism{.sem.sco}.redOpBit.typeBit.sync
                  [dst], [srcLeId, srcDataOff], size, [bar], imm-membermask;
    MinMax:   fabric.try_pullred.async.multimem.dst.completion_mechanism{.sem.sco}.redOpMinMax.typeMinMax.sync
                  [dst], [srcLeId, srcDataOff], size, [bar], imm-membermask;
    Add:      fabric.try_pullred.async.multimem.dst.completion_mechanism{.sem.sco}.redOpAdd.typeAdd.sync
                  [dst], [srcLeId, srcDataOff], size, [bar], imm-membermask;
    AddAcc16: fabric.try_pullred.async.multimem.dst.completion_mechanism{.sem.sco}.redOpAddAcc16.typeAddAcc16.sync
                  [dst], [srcLeId, srcDataOff], size, [bar], imm-membermask;
    AddAcc32: fabric.try_pullred.async.multimem.dst.completion_mechanism{.sem.sco}.redOpAddAcc32.typeAddAcc32.sync
                  [dst], [srcLeId, srcDataOff], size, [bar], imm-membermask;

    .dst = { .shared::cta }
    .completion_mechanism = { .mbarrier::complete_tx::bytes.mbarrier::report::fabric }
    .sem.sco = { .relaxed.sys, .sys }
    .redOpBit = { .and, .xor, .or }
    .typeBit = { .b32, .b64 }
    .redOpMinMax = { .min, .max }
    .typeMinMax = { .u32, .s32, .u64, .s64, .bf16, .f16, .e4m3, .e5m2 }
    .redOpAdd = { .add }
    .typeAdd = { .u32, .u64, .f16, .bf16, .f32 }
    .redOpAddAcc16 = { .add.acc::f16 }
    .typeAddAcc16 = { .e4m3, .e5m2 }
    .redOpAddAcc32 = { .add.acc::f32 }
    .typeAddAcc32 = { .f16, .bf16, .e4m3, .e5m2 }  // ptxas also takes the 8-bit types.

    #![name = FabricTryPullred]
    #![boxed]
    #![head(.try_pullred .async)]
    #![requires(9.3, sm_100)]
    #![requires(sm_100f | sm_110f | sm_120f if {.e4m3, .e5m2, .acc::f32})]
    #![operands(dst: store(.dst, value(size)); srcLeId: reg .u32; srcDataOff: reg .u64)]
    #![operands(size: .u32; bar: atomic(.dst, 8); imm-membermask: imm(0xFFFFFFFF, -1))]
    #![effects(synchronizes, convergent, asynchronous)]
    #![effects(load(fabric, value(size)) through srcLeId)]
}
