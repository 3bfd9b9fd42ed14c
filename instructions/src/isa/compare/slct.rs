//! Picks one of two values by the sign of a third.

builtin_ptx_instr! {
    S32: slct.dtype.s32        d, a, b, c;
    F32: slct{.ftz}.dtype.f32  d, a, b, c;

    .dtype = { .b16, .b32, .b64,
               .u16, .u32, .u64,
               .s16, .s32, .s64,
                     .f32, .f64 };

    #![operands(d: out .dtype; a, b: .dtype)]
    #![effects(none)]
    #![requires(1.4 if .ftz)]

    for S32 {
        #[computes(d = select(c >= 0, a, b))]
        #[operands(c: .s32)]
    }
    for F32 { #[operands(c: .f32)] }
}
