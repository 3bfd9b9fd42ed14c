//! `mul24`.

crate::ptx_instr! {
    mul24.mode.type  d, a, b;

    .mode = { .hi, .lo };
    .type = { .u32, .s32 };
}
