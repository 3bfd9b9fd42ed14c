//! Closes a group of the bulk operations that the thread has started since its last such group.

builtin_ptx_instr! {
    cp.async.bulk.commit_group;

    #![requires(8.0, sm_90)]
    #![effects(side_effect)]
    #![orders(commits("cp.async.bulk.wait_group"))]
}
