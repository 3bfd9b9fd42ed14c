//! `pmevent`.

crate::ptx_instr! {
    pmevent       a;
    pmevent.mask  a;
}
