//! Updates a value in memory atomically and returns what was there before.

builtin_ptx_instr! {
    // ptxas takes `ld`'s `{.unified}` on the address of every form.
    Scalar:       atom{.sem}{.scope}{.space}.op{.level::cache_hint}.type          d, [a]{.unified}, b{, cache_policy};
    Cas:          atom{.sem}{.scope}{.space}.cas.type1                            d, [a]{.unified}, b, c;
    Exch:         atom{.sem}{.scope}{.space}.exch{.level::cache_hint}.type2       d, [a]{.unified}, b {, cache_policy};
    AddNoftz:     atom{.sem}{.scope}{.space}.add.noftz{.level::cache_hint}.type3  d, [a]{.unified}, b{, cache_policy};

    // Not in the manual: ptxas lets the other bit operations have the fourth operand of `.cas`.
    ExtraOperand: atom{.sem}{.scope}{.space}.bit_op.bit_type d, [a]{.unified}, b, c;

    .space =              { .global, .shared{::cta, ::cluster} };
    .sem =                { .relaxed, .acquire, .release, .acq_rel };
    .scope =              { .cta, .cluster, .gpu, .sys };

    Op:        .op                = { .and, .or, .xor,
                                      .add, .inc, .dec,
                                      .min, .max };
               .level::cache_hint = { .L2::cache_hint };
    Type:      .type              = { .b32, .b64, .u32, .u64, .s32, .s64, .f32, .f64 };
    CasType:   .type1             = { .b16, .b32, .b64, .b128 };
    ExchType:  .type2             = { .b32, .b64, .b128 };
    NoftzType: .type3             = { .f16, .f16x2, .bf16, .bf16x2, .f32 };
               .bit_op            = { .and, .or, .xor, .exch };
               .bit_type          = { .b32, .b128 };

    VectorF32:    atom{.sem}{.scope}{.global}.add{.noftz}{.level::cache_hint}.vec_32_bit.f32
                      d, [a]{.unified}, b{, cache_policy};
    VectorHalf:   atom{.sem}{.scope}{.global}.op.noftz{.level::cache_hint}.vec_16_bit.half_word_type
                      d, [a]{.unified}, b{, cache_policy};
    VectorPacked: atom{.sem}{.scope}{.global}.op.noftz{.level::cache_hint}.vec_32_bit.packed_type
                      d, [a]{.unified}, b{, cache_policy};

    VectorOp: .op             = { .add, .min, .max };
              .half_word_type = { .f16, .bf16 };
              .packed_type    = { .f16x2, .bf16x2 };
              .vec_16_bit     = { .v2, .v4, .v8 }
              .vec_32_bit     = { .v2, .v4 };

    #![boxed]
    #![operands(a: atomic)]
    #![effects(volatile; synchronizes if {.acquire, .release, .acq_rel})]
    #![orders(strong)]
    #![use(cache_policy_operand)]
    #![requires(sm_11)]
    #![requires(sm_12 if {.shared, .shared::cta})]
    #![requires(2.0, sm_20 if !.space && !.global)]
    #![requires(1.2, sm_12 if {.b64, .u64})]
    #![requires(2.0, sm_20 if .f32 || {.b64, .u64} && !.global)]
    #![requires(5.0, sm_60 if {.scope, .f64})]
    #![requires(6.0, sm_70 if .sem)]
    #![requires(6.2, sm_60 if .f16x2)]
    #![requires(6.3, sm_70 if {.f16, .b16})]
    #![requires(7.4, sm_80 if .L2::cache_hint)]
    #![requires(7.8 if .shared::cta)]
    #![requires(7.8, sm_90 if {.cluster, .shared::cluster, .bf16, .bf16x2})]
    #![requires(8.1, sm_90 if {.v2, .v4, .v8})]
    #![requires(8.3, sm_90 if .b128)]
    #![requires(8.4 if .b128 && .sys)]
    #![requires(9.4, sm_90 if .noftz && .f32)]
    #![rule({.L2::cache_hint, .unified} => !{.shared, .shared::cta, .shared::cluster})]

    for Scalar {
        #[operands(d: out .type | _; b: .type)]
        #[use(atomic_operation_types)]
    }
    for Cas { #[operands(d: out .type1 | _; b, c: .type1)] }
    for Exch { #[operands(d: out .type2 | _; b: .type2)] }
    for AddNoftz { #[operands(d: out .type3 | _; b: .type3)] }
    for ExtraOperand {
        #[operands(d: out .bit_type | _; b: .bit_type; c: reg .bit_type)]
        #[rule(.b128 => .exch)]
    }
    for VectorF32 { #[operands(d: out [.f32 | _; .vec_32_bit] | _; b: [.f32; .vec_32_bit])] }
    for VectorHalf { #[operands(d: out [.half_word_type | _; .vec_16_bit] | _; b: [.half_word_type; .vec_16_bit])] }
    for VectorPacked { #[operands(d: out [.packed_type | _; .vec_32_bit] | _; b: [.packed_type; .vec_32_bit])] }
}
