//! `griddepcontrol`.

crate::ptx_instr! {
    griddepcontrol.action;

    .action   = { .launch_dependents, .wait }
}
