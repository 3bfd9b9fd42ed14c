//! Picks the smallest of two or three numbers.

builtin_ptx_instr! {
    Int:        min{.relu}.type  d, a, b;

    IntType: .type = { .u16, .u32, .u64, .u16x2, .u8x4,
                       .s16, .s32, .s64, .s16x2, .s8x4 };

    F32:        min{.ftz}{.NaN}{.xorsign.abs}.f32  d, a, b;
    TernaryF32: min{.ftz}{.NaN}{.abs}.f32          d, a, b, c;
    F64:        min.f64                            d, a, b;

    F16:        min{.ftz}{.NaN}{.xorsign.abs}.f16      d, a, b;
    F16x2:      min{.ftz}{.NaN}{.xorsign.abs}.f16x2    d, a, b;
    Bf16:       min{.NaN}{.xorsign.abs}.bf16           d, a, b;
    Bf16x2:     min{.NaN}{.xorsign.abs}.bf16x2         d, a, b;

    #![operands(d: out type; a, b, c: type)]
    #![effects(none)]
    #![requires(1.4 if .ftz)]
    #![requires(7.0, sm_80 if .NaN)]
    #![requires(7.2, sm_86 if .xorsign)]
    #![requires(8.0, sm_90 if {.u16x2, .s16x2, .relu})]
    #![requires(9.2, sm_107f | sm_120f if {.u8x4, .s8x4})]

    for Int {
        #[computes(d = min(a, b) if !{.relu, .u16x2, .s16x2, .u8x4, .s8x4})]
        #[rule(.relu => {.s32, .s16x2, .s8x4})]
    }
    for TernaryF32 { #[requires(8.8, sm_100)] }
    for F16, F16x2, Bf16, Bf16x2 { #[requires(7.0, sm_80)] }
}
