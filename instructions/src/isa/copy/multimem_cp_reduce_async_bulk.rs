//! Starts to combine an array in shared memory, element by element, into every location behind a multimem address.

builtin_ptx_instr! {
    Plain: multimem.cp.reduce.async.bulk{.sem.scope}.dst.src.completion_mechanism.redOp.type  [dstMem], [srcMem], size;

          .sem                  = { .relaxed }
          .scope                = { .cta, .cluster, .gpu, .sys }
          .dst                  = { .global }
          .src                  = { .shared::cta }
          .completion_mechanism = { .bulk_group }
          .redOp                = { .and, .or, .xor,
                                    .add, .inc, .dec,
                                    .min, .max }
    Type: .type                 = { .f16, .bf16,
                                    .b32, .u32, .s32,
                                    .b64, .u64, .s64,
                                    .f32, .f64 }

    Noftz: multimem.cp.reduce.async.bulk{.sem.scope}.dst.src.completion_mechanism.add.noftz.type
               [dstMem], [srcMem], size;

    NoftzType: .type = { .f16, .bf16, .f32 }

    #![requires(9.1, sm_90)]
    #![requires(9.3 if .sem)]
    #![operands(dstMem: atomic(.dst, value(size)); srcMem: load(.src, value(size)); size: .u32)]
    #![effects(asynchronous)]
    #![orders(async_proxy; joins("cp.async.bulk.wait_group"))]
    #![use(bulk_size)]

    for Plain {
        #[rule({.inc, .dec} => .u32)]
        #[use(global_reduction_types)]
    }
    for Noftz { #[requires(9.4 if .f32)] }
}
