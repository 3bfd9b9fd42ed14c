//! `wgmma.fence`.

crate::ptx_instr! {
    wgmma.fence.sync.aligned;
}
