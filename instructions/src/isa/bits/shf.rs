//! `shf`.

crate::ptx_instr! {
    shf.l.mode.b32  d, a, b, c;
    shf.r.mode.b32  d, a, b, c;

    .mode = { .clamp, .wrap };
}
