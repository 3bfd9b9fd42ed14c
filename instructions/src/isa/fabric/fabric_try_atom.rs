//! Starts an atomic operation at a fabric endpoint, with its input and its result in shared memory.

builtin_ptx_instr! {
    Bit:     fabric.try_atom.async.src.completion_mechanism{.level::cache_hint}.sem.sco.redOpBit.typeBit
                 [dstLeId, dstDataOff], [smem_dst], [smem_src], [mbar] {, cache_policy};
    ExchCas: fabric.try_atom.async.src.completion_mechanism{.level::cache_hint}.sem.sco.redOpExchCas.typeExchCas
                 [dstLeId, dstDataOff], [smem_dst], [smem_src], [mbar] {, cache_policy};
    MinMax:  fabric.try_atom.async.src.completion_mechanism{.level::cache_hint}.sem.sco.redOpMinMax.typeMinMax
                 [dstLeId, dstDataOff], [smem_dst], [smem_src], [mbar] {, cache_policy};
    Add:     fabric.try_atom.async.src.completion_mechanism{.level::cache_hint}.sem.sco.redOpAdd.typeAdd
                 [dstLeId, dstDataOff], [smem_dst], [smem_src], [mbar] {, cache_policy};

    .src                    = { .shared::cta };
    .completion_mechanism   = { .mbarrier::complete_tx::16B.mbarrier::report::fabric };
    .level::cache_hint      = { .L2::cache_hint };
    .sem.sco                = { .relaxed.sys };

    .redOpBit               = { .and, .xor, .or };
    .typeBit                = { .b32, .b64 };

    .redOpExchCas           = { .exch, .cas };
    .typeExchCas            = { .b32, .b64, .b128 };

    .redOpMinMax            = { .min, .max };
    .typeMinMax             = { .u32, .u64, .f16x2, .bf16x2, .s32, .s64 };  // ptxas also takes the signed types.

    .redOpAdd               = { .add };
    .typeAdd                = { .u32, .u64, .f16x2, .bf16x2, .f32, .f64 };

    #![name = FabricTryAtom]
    #![boxed]
    #![requires(9.4, sm_100)]
    #![operands(dstLeId: reg .u32; dstDataOff: reg .u64; mbar: atomic(.src, 8); cache_policy: .u64)]
    #![operands(smem_dst: store(.src, 16); smem_src: load(.src, 32) if .cas; smem_src: load(.src, 16))]
    #![effects(asynchronous, atomic(fabric) through dstLeId)]
}
