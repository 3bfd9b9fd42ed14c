//! `wgmma.wait_group`.

crate::ptx_instr! {
    wgmma.wait_group.sync.aligned N;
}
