//! `mov`.

crate::ptx_instr! {
    mov.type  d, a;
    mov.type  d, sreg;
    mov.type  d, avar;
    mov.type  d, avar+imm;
    mov.u32   d, fname;
    mov.u64   d, fname;
    mov.u32   d, kernel;
    mov.u64   d, kernel;

    .type = { .pred,
              .b16, .b32, .b64,
              .u16, .u32, .u64,
              .s16, .s32, .s64,
                    .f32, .f64 };

    ------------------------------------------------------------
    mov.type  d, a;

    .type = { .b16, .b32, .b64, .b128 };
}
