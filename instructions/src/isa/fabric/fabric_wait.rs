//! `fabric.wait`.

crate::ptx_instr! {
    fabric.wait.sync_restrict::reads;

    ------------------------------------------------------------
    fabric.wait.sync_restrict::read N;
}
