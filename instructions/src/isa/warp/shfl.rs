//! `shfl`.

crate::ptx_instr! {
    shfl.mode.b32  d[|p], a, b, c;

    .mode = { .up, .down, .bfly, .idx };
}
