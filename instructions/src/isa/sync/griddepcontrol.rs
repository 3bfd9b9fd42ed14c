//! Lets the grids that depend on this one start, or waits for those that it depends on.

builtin_ptx_instr! {
    griddepcontrol.action;

    .action   = { .launch_dependents, .wait }

    #![requires(7.8, sm_90)]
    #![effects(synchronizes)]
    #![orders(awaits_grid if .wait)]
}
