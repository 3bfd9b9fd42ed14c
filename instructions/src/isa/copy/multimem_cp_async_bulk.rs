//! Starts a copy from shared memory to every location behind a multimem address.

builtin_ptx_instr! {
    Plain:   multimem.cp.async.bulk{.sem}.dst.src.completion_mechanism{.cp_mask}
                 [dstMem], [srcMem], size{, byteMask};

    WeakSem: .sem                  = { .weak }
             .dst                  = { .global }
             .src                  = { .shared::cta }
             .completion_mechanism = { .bulk_group }

    // ptxas also takes `.b128` without `.sem.scope`, which the manual requires with it.
    Relaxed: multimem.cp.async.bulk{.sem.scope}.dst.src.completion_mechanism{.cp_mask}.type
                 [dstMem], [srcMem], size{, byteMask};

    RelaxedSem: .sem   = { .relaxed }
                .scope = { .cta, .cluster, .gpu, .sys }
                .type  = { .b128 }

    #![boxed]
    #![requires(9.1, sm_90)]
    #![requires(9.3 if .sem)]
    #![requires(sm_100 if .cp_mask)]
    #![operands(dstMem: store(.dst, value(size) - _) if .cp_mask)]
    #![operands(dstMem: store(.dst, value(size)); srcMem: load(.src, value(size)); size: .u32; byteMask: .u16)]
    #![effects(asynchronous)]
    #![orders(async_proxy; joins("cp.async.bulk.wait_group"))]
    #![use(bulk_size)]
}
