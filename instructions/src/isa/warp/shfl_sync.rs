//! `shfl.sync`.

crate::ptx_instr! {
    shfl.sync.mode.b32  d[|p], a, b, c, membermask;

    .mode = { .up, .down, .bfly, .idx };
}
