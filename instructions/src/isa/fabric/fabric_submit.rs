//! Hands the thread's earlier fabric operations over for execution.

builtin_ptx_instr! {
    Plain:       fabric.submit{.submitop};

    // From PTX 9.5, as ptxas takes it.
    CommitGroup: fabric.submit.commit_group;

    .submitop = { .op_restrict::fetching }

    #![head(.submit .commit_group)]
    #![requires(9.3, sm_100)]
    #![effects(side_effect)]

    for CommitGroup { #[requires(9.5)] }
}
