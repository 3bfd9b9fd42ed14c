//! `wgmma.commit_group`.

crate::ptx_instr! {
    wgmma.commit_group.sync.aligned;
}
