//! Takes the absolute value of a number.

crate::ptx_instr! {
    #![operands(d: out type; a: type)]
    #![requires(1.4 if .ftz)]

    #[name = Int]
    abs.type  d, a;

    .type = { .s16, .s32, .s64 };

    ------------------------------------------------------------
    abs{.ftz}.f32  d, a;
    abs.f64        d, a;

    ------------------------------------------------------------
    #![requires(6.5, sm_53)]
    #![requires(7.0, sm_80 if {.bf16, .bf16x2})]

    abs{.ftz}.f16    d, a;
    abs{.ftz}.f16x2  d, a;
    abs.bf16         d, a;
    abs.bf16x2       d, a;
}
