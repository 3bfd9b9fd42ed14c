//! `multimem.cp.reduce.async.bulk`.

crate::ptx_instr! {
    multimem.cp.reduce.async.bulk{.sem.scope}.dst.src.completion_mechanism.redOp.type  [dstMem], [srcMem], size;

        .sem                  =  { .relaxed }
        .scope                = { .cta, .cluster, .gpu, .sys }
        .dst                  = { .global }
        .src                  = { .shared::cta }
        .completion_mechanism = { .bulk_group }
        .redOp                = { .and, .or, .xor,
                                  .add, .inc, .dec,
                                  .min, .max }
        .type                 = { .f16, .bf16,
                                  .b32, .u32, .s32,
                                  .b64, .u64, .s64,
                                  .f32, .f64 }

    multimem.cp.reduce.async.bulk{.sem.scope}.dst.src.completion_mechanism.add.noftz.type  [dstMem], [srcMem], size;

        .sem                  = { .relaxed }
        .scope                = { .cta, .cluster, .gpu, .sys }
        .dst                  = { .global }
        .src                  = { .shared::cta }
        .completion_mechanism = { .bulk_group }
        .type                 = { .f16, .bf16, .f32 }
}
