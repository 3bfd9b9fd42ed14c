//! Hands the thread's earlier fabric operations over for execution.

crate::ptx_instr! {
    #![head(.submit .commit_group)]
    #![requires(9.3, sm_100)]

    #[name = Plain]
    fabric.submit{.submitop};

    // From PTX 9.5, as ptxas takes it.
    #[name = CommitGroup]
    #[requires(9.5)]
    fabric.submit.commit_group;

    .submitop = { .op_restrict::fetching }
}
