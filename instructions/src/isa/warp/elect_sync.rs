//! `elect.sync`.

crate::ptx_instr! {
    elect.sync d|p, membermask;
}
