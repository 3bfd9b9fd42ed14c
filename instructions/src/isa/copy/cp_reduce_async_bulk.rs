//! Starts to combine an array in shared memory, element by element, into one in global or cluster memory.

builtin_ptx_instr! {
    SharedToCluster:     cp.reduce.async.bulk{.sem.scope}.dst.src.completion_mechanism.redOp.type
                             [dstMem], [srcMem], size, [mbar];

                   .sem                  = { .relaxed }
    ClusterScope:  .scope                = { .cta, .cluster }
    SharedCluster: .dst                  = { .shared::cluster }
    SharedCta:     .src                  = { .shared::cta }
    Mbarrier:      .completion_mechanism = { .mbarrier::complete_tx::bytes }
                   .redOp                = { .and, .or, .xor,
                                             .add, .inc, .dec,
                                             .min, .max }
    ClusterType:   .type                 = { .b32, .u32, .s32, .b64, .u64 }

    SharedToGlobal:      cp.reduce.async.bulk{.sem.scope}.dst.src.completion_mechanism{.level::cache_hint}.redOp.type
                             [dstMem], [srcMem], size{, cache_policy};

    Scope:     .scope                = { .cta, .cluster, .gpu, .sys }
    Global:    .dst                  = { .global }
    BulkGroup: .completion_mechanism = { .bulk_group }
               .level::cache_hint    = { .L2::cache_hint }
    Type:      .type                 = { .f16, .bf16, .b32, .u32, .s32, .b64, .u64, .s64, .f32, .f64 }

    SharedToGlobalNoftz: cp.reduce.async.bulk{.sem.scope}.dst.src.completion_mechanism
                             {.level::cache_hint}.add.noftz.type
                             [dstMem], [srcMem], size{, cache_policy};

    NoftzType: .type = { .f16, .bf16, .f32 }

    #![boxed]
    #![requires(8.0, sm_90)]
    #![requires(9.3 if .sem)]
    #![operands(dstMem: atomic(.dst, value(size)); srcMem: load(.src, value(size)); mbar: atomic(.dst, 8))]
    #![operands(size: .u32; cache_policy: .u64)]
    #![effects(asynchronous)]
    #![orders(async_proxy; signals(mbar); joins("cp.async.bulk.wait_group") if .bulk_group)]
    #![use(bulk_size)]
    #![rule({.inc, .dec} => .u32)]

    for SharedToCluster {
        #[rule({.and, .or, .xor} => .b32)]
        #[rule(.add => {.u32, .s32, .u64})]
        #[rule({.min, .max} => {.u32, .s32})]
    }
    for SharedToGlobal { #[use(global_reduction_types)] }
    for SharedToGlobalNoftz { #[requires(9.4 if .f32)] }
}
