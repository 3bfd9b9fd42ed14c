//! `madc`.

crate::ptx_instr! {
    madc{.hi,.lo}{.cc}.type  d, a, b, c;

    .type = { .u32, .s32, .u64, .s64 };
}
