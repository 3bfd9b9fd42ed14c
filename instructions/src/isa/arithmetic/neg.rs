//! Negates a number.

crate::ptx_instr! {
    #![operands(d: out type; a: type)]
    #![requires(1.4 if .ftz)]

    #[name = Int]
    #[requires(9.2, sm_107f | sm_120f if .s8x4)]
    neg.type  d, a;

    .type = { .s8x4, .s16, .s32, .s64 };

    ------------------------------------------------------------
    neg{.ftz}.f32  d, a;
    neg.f64        d, a;

    ------------------------------------------------------------
    #![requires(6.0, sm_53)]
    #![requires(7.0, sm_80 if {.bf16, .bf16x2})]

    neg{.ftz}.f16    d, a;
    neg{.ftz}.f16x2  d, a;
    neg.bf16         d, a;
    neg.bf16x2       d, a;
}
