//! `cp.reduce.async.bulk`.

crate::ptx_instr! {
    cp.reduce.async.bulk{.sem.scope}.dst.src.completion_mechanism.redOp.type
                  [dstMem], [srcMem], size, [mbar]

    .sem =                  { .relaxed }
    .scope =                { .cta, .cluster }
    .dst =                  { .shared::cluster }
    .src =                  { .shared::cta }
    .completion_mechanism = { .mbarrier::complete_tx::bytes }
    .redOp=                 { .and, .or, .xor,
                              .add, .inc, .dec,
                              .min, .max }
    .type =                 { .b32, .u32, .s32, .b64, .u64 }


    cp.reduce.async.bulk{.sem.scope}.dst.src.completion_mechanism{.level::cache_hint}.redOp.type
                   [dstMem], [srcMem], size{, cache_policy}

    .sem =                  { .relaxed }
    .scope =                { .cta, .cluster, .gpu, .sys }
    .dst =                  { .global      }
    .src =                  { .shared::cta }
    .completion_mechanism = { .bulk_group }
    .level::cache_hint    = { .L2::cache_hint }
    .redOp=                 { .and, .or, .xor,
                              .add, .inc, .dec,
                              .min, .max }
    .type =                 { .f16, .bf16, .b32, .u32, .s32, .b64, .u64, .s64, .f32, .f64 }


    cp.reduce.async.bulk{.sem.scope}.dst.src.completion_mechanism{.level::cache_hint}.add.noftz.type
                   [dstMem], [srcMem], size{, cache_policy}

    .sem =                  { .relaxed }
    .scope =                { .cta, .cluster, .gpu, .sys }
    .dst  =                 { .global }
    .src  =                 { .shared::cta }
    .completion_mechanism = { .bulk_group }
    .type =                 { .f16, .bf16, .f32 }
}
