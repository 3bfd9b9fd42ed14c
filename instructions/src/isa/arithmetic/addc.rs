//! `addc`.

crate::ptx_instr! {
    addc{.cc}.type  d, a, b;

    .type = { .u32, .s32, .u64, .s64 };
}
