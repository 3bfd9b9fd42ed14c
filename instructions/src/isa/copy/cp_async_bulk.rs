//! Starts a copy of a range of bytes between global and shared memory, or within a cluster's shared memory.

builtin_ptx_instr! {
    // `{.report_mechanism}` is moved out of `.completion_mechanism`, so that it has a field.
    // ptxas also takes `.b128` without `.sem.scope`, which the manual requires with it.
    GlobalToShared:         cp.async.bulk{.sem}.dst.src.completion_mechanism{.report_mechanism}{.level::cache_hint}
                                {.ignore_oob}
                                [dstMem], [srcMem], size{, ignoreBytesLeft, ignoreBytesRight}, [mbar] {, cache_policy};

    Weak:      .sem                  = { .weak }
    SharedCta: .dst                  = { .shared::cta }
    Global:    .src                  = { .global }
    Mbarrier:  .completion_mechanism = { .mbarrier::complete_tx::bytes }
               .level::cache_hint    = { .L2::cache_hint }
               .report_mechanism     = { .mbarrier::report::disabled,
                                         .mbarrier::report::validity::per_16bytes::80000000,
                                         .mbarrier::report::validity::per_16bytes::8000,
                                         .mbarrier::report::validity::per_16bytes::80,
                                         .mbarrier::report::validity::per_16bytes::8,
                                         .mbarrier::report::validity::per_element::ff }

    GlobalToSharedRelaxed:  cp.async.bulk{.sem.scope}.dst.src.completion_mechanism{.report_mechanism}
                                {.level::cache_hint}{.ignore_oob}.type
                                [dstMem], [srcMem], size{, ignoreBytesLeft, ignoreBytesRight}, [mbar] {, cache_policy};

    Relaxed: .sem   = { .relaxed }
    Scope:   .scope = { .cta, .cluster, .gpu, .sys }
             .type  = { .b128 }

    GlobalToCluster:        cp.async.bulk{.sem}.dst.src.completion_mechanism{.report_mechanism}{.multicast}
                                {.level::cache_hint}
                                [dstMem], [srcMem], size, [mbar] {, ctaMask} {, cache_policy};

                   .sem       = { .weak }
    SharedCluster: .dst       = { .shared::cluster }
                   .multicast = { .multicast::cluster{::16b, ::32b} }

    GlobalToClusterRelaxed: cp.async.bulk{.sem.scope}.dst.src.completion_mechanism{.report_mechanism}{.multicast}
                                {.level::cache_hint}.type
                                [dstMem], [srcMem], size, [mbar] {, ctaMask} {, cache_policy};

    .sem =                  { .relaxed }

    SharedToCluster:        cp.async.bulk{.sem}.dst.src.completion_mechanism [dstMem], [srcMem], size, [mbar];

    .sem =                  { .weak }
    .src =                  { .shared::cta }

    SharedToClusterRelaxed: cp.async.bulk{.sem.scope}.dst.src.completion_mechanism.type
                                [dstMem], [srcMem], size, [mbar];

                  .sem   = { .relaxed }
    ClusterScope: .scope = { .cta, .cluster }

    SharedToGlobal:         cp.async.bulk{.sem}.dst.src.completion_mechanism{.level::cache_hint}{.cp_mask}
                                [dstMem], [srcMem], size {, cache_policy} {, byteMask};

               .sem                  = { .weak }
               .dst                  = { .global }
    BulkGroup: .completion_mechanism = { .bulk_group }

    SharedToGlobalRelaxed:  cp.async.bulk{.sem.scope}.dst.src.completion_mechanism{.level::cache_hint}{.cp_mask}.type
                                [dstMem], [srcMem], size {, cache_policy} {, byteMask};

    .sem =                  { .relaxed }
    .scope =                { .cta, .cluster, .gpu, .sys }

    #![boxed]
    #![requires(8.0, sm_90)]
    #![requires(8.6, sm_100 if .cp_mask)]
    #![requires(9.2 if .ignore_oob)]
    #![requires(9.3 if .sem)]
    #![requires(9.4 if .multicast::cluster::16b)]
    #![requires(9.4, sm_107f if {.multicast::cluster::32b, .report_mechanism})]
    #![operands(dstMem: store(.dst, value(size) - _) if .cp_mask)]
    #![operands(srcMem: load(.src, value(size) - value(ignoreBytesLeft) - value(ignoreBytesRight)) if ignoreBytesLeft)]
    #![operands(dstMem: store(.dst, value(size)); srcMem: load(.src, value(size)); mbar: atomic(.dst, 8))]
    #![operands(size, ignoreBytesLeft, ignoreBytesRight: .u32; cache_policy: .u64; byteMask: .u16)]
    #![effects(asynchronous)]
    #![orders(async_proxy; signals(mbar); joins("cp.async.bulk.wait_group") if .bulk_group)]
    #![use(bulk_size)]
    #![rule(value(ignoreBytesLeft) >= 0 && value(ignoreBytesLeft) <= 15, "only 0 to 15 bytes can be ignored")]
    #![rule(value(ignoreBytesRight) >= 0 && value(ignoreBytesRight) <= 15, "only 0 to 15 bytes can be ignored")]
    #![rule(.ignore_oob && .report_mechanism => .mbarrier::report::disabled)]
    #![use(bulk_cta_mask)]

    for GlobalToShared, GlobalToSharedRelaxed { #[requires(8.6)] }
    for GlobalToClusterRelaxed { #[requires(sm_90a | sm_100f | sm_110f if .sem)] }
}
