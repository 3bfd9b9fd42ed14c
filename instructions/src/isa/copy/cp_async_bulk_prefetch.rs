//! Starts to bring a range of global memory into the L2 cache.

builtin_ptx_instr! {
    Plain:    cp.async.bulk.prefetch.L2.src{.level::cache_hint}       [srcMem], size {, cache_policy};

    // The manual's priority is optional, but without it this is `Plain`.
    Priority: cp.async.bulk.prefetch.L2.src.level::eviction_priority  [srcMem], size;

    .src =                { .global }
    .level::cache_hint =  { .L2::cache_hint }
    .level::eviction_priority = { .L2::evict_last }

    #![name = CpAsyncBulkPrefetch]
    #![head(.async .bulk .prefetch)]
    #![requires(8.0, sm_90)]
    #![operands(srcMem: address(.src, value(size)); size: .u32; cache_policy: .u64)]
    #![effects(asynchronous)]
    #![orders(none)]
    #![use(bulk_size)]

    for Priority { #[requires(9.4, sm_107f)] }
}
