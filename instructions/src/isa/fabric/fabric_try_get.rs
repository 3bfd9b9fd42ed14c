//! Starts a copy from a fabric endpoint to shared memory.

builtin_ptx_instr! {
    // The manual requires `.relaxed.sys`; ptxas also takes `.sys` alone, or neither.
    Plain: fabric.try_get.async.dst.completion_mechanism{.level::cache_hint}{.sem.sco}.b128
               [dst], [srcLeId, srcDataOff], size, [bar] {, cache_policy};

    .dst = { .shared::cta }
    .completion_mechanism = { .mbarrier::complete_tx::bytes.mbarrier::report::fabric }
    .sem.sco = { .relaxed.sys, .sys }
    .level::cache_hint = { .L2::cache_hint }

    #![name = FabricTryGet]
    #![boxed]
    #![requires(9.3, sm_100)]
    #![operands(dst: store(.dst, value(size)); srcLeId: reg .u32; srcDataOff: reg .u64)]
    #![operands(size: .u32; bar: atomic(.dst, 8); cache_policy: .u64)]
    #![effects(asynchronous, load(fabric, value(size)) through srcLeId)]
}
