//! `bfind`.

crate::ptx_instr! {
    bfind.type           d, a;
    bfind.shiftamt.type  d, a;

    .type = { .u32, .u64,
              .s32, .s64 };
}
