//! `fabric.try_atom`.

crate::ptx_instr! {
    fabric.try_atom.async.src.completion_mechanism{.level::cache_hint}.sem.sco.redOpBit.typeBit
        [dstLeId, dstDataOff], [smem_dst], [smem_src], [mbar] {, cache_policy};

    fabric.try_atom.async.src.completion_mechanism{.level::cache_hint}.sem.sco.redOpExchCas.typeExchCas
        [dstLeId, dstDataOff], [smem_dst], [smem_src], [mbar] {, cache_policy};

    fabric.try_atom.async.src.completion_mechanism{.level::cache_hint}.sem.sco.redOpMinMax.typeMinMax
        [dstLeId, dstDataOff], [smem_dst], [smem_src], [mbar] {, cache_policy};

    fabric.try_atom.async.src.completion_mechanism{.level::cache_hint}.sem.sco.redOpAdd.typeAdd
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
    .typeMinMax             = { .u32, .u64, .f16x2, .bf16x2 };

    .redOpAdd               = { .add };
    .typeAdd                = { .u32, .u64, .f16x2, .bf16x2, .f32, .f64 };
}
