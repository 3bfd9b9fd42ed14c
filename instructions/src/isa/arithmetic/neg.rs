//! Negates a number.

builtin_ptx_instr! {
    Int:    neg.type  d, a;

    .type = { .s8x4, .s16, .s32, .s64 };

    F32:    neg{.ftz}.f32  d, a;
    F64:    neg.f64        d, a;

    F16:    neg{.ftz}.f16    d, a;
    F16x2:  neg{.ftz}.f16x2  d, a;
    Bf16:   neg.bf16         d, a;
    Bf16x2: neg.bf16x2       d, a;

    #![operands(d: out type; a: type)]
    #![effects(none)]
    #![requires(1.4 if .ftz)]

    for Int {
        #[computes(d = -a if !.s8x4)]
        #[requires(9.2, sm_107f | sm_120f if .s8x4)]
    }
    for F16, F16x2, Bf16, Bf16x2 {
        #[requires(6.0, sm_53)]
        #[requires(7.0, sm_80 if {.bf16, .bf16x2})]
    }
}
