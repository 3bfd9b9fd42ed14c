//! Starts to combine an array in shared memory, element by element, into one in global or cluster memory.

crate::ptx_instr! {
    SharedToCluster:
    cp.reduce.async.bulk{.sem.scope}.dst.src.completion_mechanism.redOp.type
                  [dstMem], [srcMem], size, [mbar];

    .sem =                  { .relaxed }
    #[name = ClusterScope]
    .scope =                { .cta, .cluster }
    #[name = SharedCluster]
    .dst =                  { .shared::cluster }
    #[name = SharedCta]
    .src =                  { .shared::cta }
    #[name = Mbarrier]
    .completion_mechanism = { .mbarrier::complete_tx::bytes }
    .redOp =                { .and, .or, .xor,
                              .add, .inc, .dec,
                              .min, .max }
    #[name = ClusterType]
    .type =                 { .b32, .u32, .s32, .b64, .u64 }

    SharedToGlobal:
    cp.reduce.async.bulk{.sem.scope}.dst.src.completion_mechanism{.level::cache_hint}.redOp.type
                  [dstMem], [srcMem], size{, cache_policy};

    #[name = Scope]
    .scope =                { .cta, .cluster, .gpu, .sys }
    #[name = Global]
    .dst =                  { .global }
    #[name = BulkGroup]
    .completion_mechanism = { .bulk_group }
    .level::cache_hint =    { .L2::cache_hint }
    #[name = Type]
    .type =                 { .f16, .bf16, .b32, .u32, .s32, .b64, .u64, .s64, .f32, .f64 }

    SharedToGlobalNoftz:
    cp.reduce.async.bulk{.sem.scope}.dst.src.completion_mechanism{.level::cache_hint}.add.noftz.type
                  [dstMem], [srcMem], size{, cache_policy};

    #[name = NoftzType]
    .type =                 { .f16, .bf16, .f32 }

    #![boxed]
    #![requires(8.0, sm_90)]
    #![requires(9.3 if .sem)]
    #![operands(dstMem: atomic(.dst, value(size)); srcMem: load(.src, value(size)); mbar: atomic(.dst, 8))]
    #![operands(size: .u32; cache_policy: .u64)]
    #![rule(value(size) % 16 == 0, "the size must be a multiple of 16")]
    #![rule(value(size) >= 0 && value(size) <= 1048560, "the size must be from 0 to 1048560")]
    #![rule({.inc, .dec} => .u32)]

    for SharedToCluster {
        #[rule({.and, .or, .xor} => .b32)]
        #[rule(.add => {.u32, .s32, .u64})]
        #[rule({.min, .max} => {.u32, .s32})]
    }
    for SharedToGlobal {
        #[rule({.and, .or, .xor} => {.b32, .b64})]
        #[rule(.add => {.u32, .s32, .u64, .f32, .f64})]
        #[rule({.min, .max} => {.u32, .s32, .u64, .s64, .f16, .bf16})]
    }
    for SharedToGlobalNoftz { #[requires(9.4 if .f32)] }
}
