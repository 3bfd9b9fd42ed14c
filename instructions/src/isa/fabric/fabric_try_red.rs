//! `fabric.try_red`.

crate::ptx_instr! {
    fabric.try_red.async{.multimem}.src.completion_mechanism0{.level::cache_hint}.sem.scope.redOpBit.typeBit [dstLeId, dstDataOff], [src], size, [bar] {, cache_policy};

    fabric.try_red.async{.multimem}.src.completion_mechanism0{.level::cache_hint}.sem.scope.redOpMinMax.typeMinMax [dstLeId, dstDataOff], [src], size, [bar] {, cache_policy};

    fabric.try_red.async{.multimem}.src.completion_mechanism0{.level::cache_hint}.sem.scope.redOpArith.typeArith [dstLeId, dstDataOff], [src], size, [bar] {, cache_policy};

    fabric.try_red.async{.multimem}.src.completion_mechanism1{.level::cache_hint}.sem.scope.redOpBit.typeBit [dstLeId, dstDataOff, dstCounterOff], [src], size, [bar] {, cache_policy};

    fabric.try_red.async{.multimem}.src.completion_mechanism1{.level::cache_hint}.sem.scope.redOpMinMax.typeMinMax [dstLeId, dstDataOff, dstCounterOff], [src], size, [bar] {, cache_policy};

    fabric.try_red.async{.multimem}.src.completion_mechanism1{.level::cache_hint}.sem.scope.redOpAdd.typeAdd [dstLeId, dstDataOff, dstCounterOff], [src], size, [bar] {, cache_policy};

    .src = { .shared::cta }
    .completion_mechanism0 = { .mbarrier::complete_tx::16B.mbarrier::report::fabric }
    .completion_mechanism1 = { .mbarrier::complete_tx::16B.mbarrier::report::fabric.counted::bytes }
    .sem = { .relaxed }
    .scope = { .sys }
    .level::cache_hint = { .L2::cache_hint }
    .redOpBit = { .and, .xor, .or }
    .typeBit = { .b32, .b64 }
    .redOpMinMax = { .min, .max }
    .typeMinMax = { .u32, .s32, .u64, .s64, .f16, .bf16 }
    .redOpArith = { .add }
    .typeArith = { .u32, .u64, .f16, .bf16, .f32, .f64 }
    .redOpAdd = { .add }
    .typeAdd = { .u32, .u64, .f16, .bf16, .f32, .f64 }
}
