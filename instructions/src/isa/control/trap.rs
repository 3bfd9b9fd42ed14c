//! `trap`.

crate::ptx_instr! {
    trap;
}
