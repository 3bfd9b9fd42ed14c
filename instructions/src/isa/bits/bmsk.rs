//! `bmsk`.

crate::ptx_instr! {
    bmsk.mode.b32  d, a, b;

    .mode = { .clamp, .wrap };
}
