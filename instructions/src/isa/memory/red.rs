//! Updates a value in memory atomically and returns nothing.

builtin_ptx_instr! {
    Scalar:       red{.sem}{.scope}{.space}.op{.level::cache_hint}.type          [a], b{, cache_policy};
    AddNoftz:     red{.sem}{.scope}{.space}.add.noftz{.level::cache_hint}.type1  [a], b{, cache_policy};

    .space =              { .global, .shared{::cta, ::cluster} };
    .sem =                { .relaxed, .release };
    .scope =              { .cta, .cluster, .gpu, .sys };

    Op:        .op                = { .and, .or, .xor,
                                      .add, .inc, .dec,
                                      .min, .max };
               .level::cache_hint = { .L2::cache_hint };
    Type:      .type              = { .b32, .b64, .u32, .u64, .s32, .s64, .f32, .f64 };
    NoftzType: .type1             = { .f16, .f16x2, .bf16, .bf16x2, .f32 };

    VectorF32:    red{.sem}{.scope}{.global}.add{.noftz}{.level::cache_hint}.vec_32_bit.f32 [a], b{, cache_policy};

    // The manual has a stray space in `. vec_16_bit`.
    VectorHalf:   red{.sem}{.scope}{.global}.op.noftz{.level::cache_hint}.vec_16_bit.half_word_type
                      [a], b{, cache_policy};
    VectorPacked: red{.sem}{.scope}{.global}.op.noftz{.level::cache_hint}.vec_32_bit.packed_type
                      [a], b {, cache_policy};

    VectorOp: .op             = { .add, .min, .max };
              .half_word_type = { .f16, .bf16 };
              .packed_type    = { .f16x2,.bf16x2 };
              .vec_16_bit     = { .v2, .v4, .v8 }
              .vec_32_bit     = { .v2, .v4 };

    #![operands(a: atomic)]
    #![effects(synchronizes if .release)]
    #![orders(strong)]
    #![use(cache_policy_operand)]
    #![requires(1.2, sm_11)]
    #![requires(sm_12 if {.shared, .shared::cta, .u64})]
    #![requires(2.0, sm_20 if !.space && !.global || .f32 || .u64 && !.global)]
    #![requires(5.0, sm_60 if {.scope, .f64})]
    #![requires(6.0, sm_70 if .sem)]
    #![requires(6.2, sm_60 if .f16x2)]
    #![requires(6.3, sm_70 if .f16)]
    #![requires(7.4, sm_80 if .L2::cache_hint)]
    #![requires(7.8 if .shared::cta)]
    #![requires(7.8, sm_90 if {.cluster, .shared::cluster, .bf16, .bf16x2})]
    #![requires(8.1, sm_90 if {.v2, .v4, .v8})]
    #![requires(9.4, sm_90 if .noftz && .f32)]
    #![rule(.L2::cache_hint => !{.shared, .shared::cta, .shared::cluster})]

    for Scalar {
        #[operands(b: .type)]
        #[use(atomic_operation_types)]
    }
    for AddNoftz { #[operands(b: .type1)] }
    for VectorF32 { #[operands(b: [.f32; .vec_32_bit])] }
    for VectorHalf { #[operands(b: [.half_word_type; .vec_16_bit])] }
    for VectorPacked { #[operands(b: [.packed_type; .vec_32_bit])] }
}
