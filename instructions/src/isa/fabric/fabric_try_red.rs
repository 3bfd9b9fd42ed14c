//! Starts to combine an array in shared memory, element by element, into one at a fabric endpoint.

builtin_ptx_instr! {
    // The manual requires `.relaxed.sys`; ptxas also takes `.sys` alone, or neither.
    // Its `.redOpArith` and `.typeArith` are `.redOpAdd` and `.typeAdd` under other names.
    Bit:           fabric.try_red.async{.multimem}.src.completion_mechanism0{.level::cache_hint}
                       {.sem.sco}.redOpBit.typeBit
                       [dstLeId, dstDataOff], [src], size, [bar] {, cache_policy};
    MinMax:        fabric.try_red.async{.multimem}.src.completion_mechanism0{.level::cache_hint}
                       {.sem.sco}.redOpMinMax.typeMinMax
                       [dstLeId, dstDataOff], [src], size, [bar] {, cache_policy};
    Add:           fabric.try_red.async{.multimem}.src.completion_mechanism0{.level::cache_hint}
                       {.sem.sco}.redOpAdd.typeAdd
                       [dstLeId, dstDataOff], [src], size, [bar] {, cache_policy};
    CountedBit:    fabric.try_red.async{.multimem}.src.completion_mechanism1{.level::cache_hint}
                       {.sem.sco}.redOpBit.typeBit
                       [dstLeId, dstDataOff, dstCounterOff], [src], size, [bar] {, cache_policy};
    CountedMinMax: fabric.try_red.async{.multimem}.src.completion_mechanism1{.level::cache_hint}
                       {.sem.sco}.redOpMinMax.typeMinMax
                       [dstLeId, dstDataOff, dstCounterOff], [src], size, [bar] {, cache_policy};
    CountedAdd:    fabric.try_red.async{.multimem}.src.completion_mechanism1{.level::cache_hint}
                       {.sem.sco}.redOpAdd.typeAdd
                       [dstLeId, dstDataOff, dstCounterOff], [src], size, [bar] {, cache_policy};

    .src                   = { .shared::cta }
    .sem.sco               = { .relaxed.sys, .sys }
    .level::cache_hint     = { .L2::cache_hint }
    .redOpBit              = { .and, .xor, .or }
    .typeBit               = { .b32, .b64 }
    .redOpMinMax           = { .min, .max }
    .typeMinMax            = { .u32, .s32, .u64, .s64, .f16, .bf16 }
    .redOpAdd              = { .add }
    .typeAdd               = { .u32, .u64, .f16, .bf16, .f32, .f64 }

    CompletionMechanism:
    .completion_mechanism0 = { .mbarrier::complete_tx::16B.mbarrier::report::fabric }

    CountedCompletionMechanism:
    .completion_mechanism1 = { .mbarrier::complete_tx::16B.mbarrier::report::fabric.counted::bytes }

    #![name = FabricTryRed]
    #![boxed]
    #![requires(9.3, sm_100)]
    #![operands(dstLeId: reg .u32; dstDataOff, dstCounterOff: reg .u64; src: load(.src, value(size)))]
    #![operands(size: .u32; bar: atomic(.src, 8); cache_policy: .u64)]
    #![effects(asynchronous, atomic(fabric, value(size)) through dstLeId, atomic(fabric, 8) through dstCounterOff)]
}
