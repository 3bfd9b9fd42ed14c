//! `fabric.submit`.

crate::ptx_instr! {
    fabric.submit{.submitop};

    .submitop = { .op_restrict::fetching }

    ------------------------------------------------------------
    fabric.submit.commit_group;
}
