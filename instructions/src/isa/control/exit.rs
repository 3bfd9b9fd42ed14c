//! `exit`.

crate::ptx_instr! {
    exit;
}
