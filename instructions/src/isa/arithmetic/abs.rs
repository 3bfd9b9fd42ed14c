//! Takes the absolute value of a number.

builtin_ptx_instr! {
    Int:    abs.type  d, a;

    .type = { .s16, .s32, .s64 };

    F32:    abs{.ftz}.f32  d, a;
    F64:    abs.f64        d, a;

    F16:    abs{.ftz}.f16    d, a;
    F16x2:  abs{.ftz}.f16x2  d, a;
    Bf16:   abs.bf16         d, a;
    Bf16x2: abs.bf16x2       d, a;

    #![operands(d: out type; a: type)]
    #![effects(none)]
    #![requires(1.4 if .ftz)]

    for F16, F16x2, Bf16, Bf16x2 {
        #[requires(6.5, sm_53)]
        #[requires(7.0, sm_80 if {.bf16, .bf16x2})]
    }
    for Int { #[computes(d = max(a, -a))] }
}
