//! `brkpt`.

crate::ptx_instr! {
    brkpt;
}
