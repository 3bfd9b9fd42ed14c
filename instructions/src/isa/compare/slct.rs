//! Picks one of two values by the sign of a third.

crate::ptx_instr! {
    #![operands(d: out .dtype; a, b: .dtype)]
    #![requires(1.4 if .ftz)]

    #[name = S32] #[operands(c: .s32)] slct.dtype.s32        d, a, b, c;
    #[name = F32] #[operands(c: .f32)] slct{.ftz}.dtype.f32  d, a, b, c;

    .dtype = { .b16, .b32, .b64,
               .u16, .u32, .u64,
               .s16, .s32, .s64,
                     .f32, .f64 };
}
