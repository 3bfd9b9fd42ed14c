//! `fabric.try_pullred`.

crate::ptx_instr! {
    fabric.try_pullred.async.multimem.dst.completion_mechanism.sem.scope.redOpBit.typeBit.sync [dst], [srcLeId, srcDataOff], size, [bar], imm-membermask;

    fabric.try_pullred.async.multimem.dst.completion_mechanism.sem.scope.redOpMinMax.typeMinMax.sync [dst], [srcLeId, srcDataOff], size, [bar], imm-membermask;

    fabric.try_pullred.async.multimem.dst.completion_mechanism.sem.scope.redOpAdd.typeAdd.sync [dst], [srcLeId, srcDataOff], size, [bar], imm-membermask;

    fabric.try_pullred.async.multimem.dst.completion_mechanism.sem.scope.redOpAddAcc16.typeAddAcc16.sync [dst], [srcLeId, srcDataOff], size, [bar], imm-membermask;

    fabric.try_pullred.async.multimem.dst.completion_mechanism.sem.scope.redOpAddAcc32.typeAddAcc32.sync [dst], [srcLeId, srcDataOff], size, [bar], imm-membermask;

    .dst = { .shared::cta }
    .completion_mechanism = { .mbarrier::complete_tx::bytes.mbarrier::report::fabric }
    .sem = { .relaxed }
    .scope = { .sys }
    .redOpBit = { .and, .xor, .or }
    .typeBit = { .b32, .b64 }
    .redOpMinMax = { .min, .max }
    .typeMinMax = { .u32, .s32, .u64, .s64, .bf16, .f16, .e4m3, .e5m2 }
    .redOpAdd = { .add }
    .typeAdd = { .u32, .u64, .f16, .bf16, .f32 }
    .redOpAddAcc16 = { .add.acc::f16 }
    .typeAddAcc16 = { .e4m3, .e5m2 }
    .redOpAddAcc32 = { .add.acc::f32 }
    .typeAddAcc32 = { .f16, .bf16 }
}
