//! Closes a group of the bulk operations that the thread has started since its last such group.

crate::ptx_instr! {
    #[requires(8.0, sm_90)]
    cp.async.bulk.commit_group;
}
