//! `multimem.cp.async.bulk`.

crate::ptx_instr! {
    multimem.cp.async.bulk{.sem}.dst.src.completion_mechanism{.cp_mask}
        [dstMem], [srcMem], size{, byteMask};

        .sem                  = { .weak }
        .dst                  = { .global }
        .src                  = { .shared::cta }
        .completion_mechanism = { .bulk_group }

    multimem.cp.async.bulk.sem.scope.dst.src.completion_mechanism{.cp_mask}.type
        [dstMem], [srcMem], size{, byteMask};

        .sem                  = { .relaxed }
        .scope                = { .cta, .cluster, .gpu, .sys }
        .dst                  = { .global }
        .src                  = { .shared::cta }
        .completion_mechanism = { .bulk_group }
        .type                 = { .b128 }
}
