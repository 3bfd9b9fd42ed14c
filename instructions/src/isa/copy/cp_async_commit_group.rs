//! Closes a group of the `cp.async` copies that the thread has started since its last such group.

builtin_ptx_instr! {
    cp.async.commit_group ;

    #![requires(7.0, sm_80)]
    #![effects(side_effect)]
    #![orders(commits("cp.async.wait_group"))]
}
