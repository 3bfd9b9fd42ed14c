//! `subc`.

crate::ptx_instr! {
    subc{.cc}.type  d, a, b;

    .type = { .u32, .s32, .u64, .s64 };
}
