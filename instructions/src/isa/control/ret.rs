//! `ret`.

crate::ptx_instr! {
    ret{.uni};
}
