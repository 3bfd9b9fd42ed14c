//! `bar.warp.sync`.

crate::ptx_instr! {
    bar.warp.sync      membermask;
}
