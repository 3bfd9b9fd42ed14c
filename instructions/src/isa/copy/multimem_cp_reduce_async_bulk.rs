//! Starts to combine an array in shared memory, element by element, into every location behind a multimem address.

crate::ptx_instr! {
    Plain:
    multimem.cp.reduce.async.bulk{.sem.scope}.dst.src.completion_mechanism.redOp.type  [dstMem], [srcMem], size;

    .sem                  = { .relaxed }
    .scope                = { .cta, .cluster, .gpu, .sys }
    .dst                  = { .global }
    .src                  = { .shared::cta }
    .completion_mechanism = { .bulk_group }
    .redOp                = { .and, .or, .xor,
                              .add, .inc, .dec,
                              .min, .max }
    #[name = Type]
    .type                 = { .f16, .bf16,
                              .b32, .u32, .s32,
                              .b64, .u64, .s64,
                              .f32, .f64 }

    Noftz:
    multimem.cp.reduce.async.bulk{.sem.scope}.dst.src.completion_mechanism.add.noftz.type  [dstMem], [srcMem], size;

    #[name = NoftzType]
    .type                 = { .f16, .bf16, .f32 }

    #![requires(9.1, sm_90)]
    #![requires(9.3 if .sem)]
    #![operands(dstMem: atomic(.dst, value(size)); srcMem: load(.src, value(size)); size: .u32)]
    #![rule(value(size) % 16 == 0, "the size must be a multiple of 16")]
    #![rule(value(size) >= 0 && value(size) <= 1048560, "the size must be from 0 to 1048560")]

    for Plain {
        #[rule({.inc, .dec} => .u32)]
        #[rule({.and, .or, .xor} => {.b32, .b64})]
        #[rule(.add => {.u32, .s32, .u64, .f32, .f64})]
        #[rule({.min, .max} => {.u32, .s32, .u64, .s64, .f16, .bf16})]
    }
    for Noftz { #[requires(9.4 if .f32)] }
}
