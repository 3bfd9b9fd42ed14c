//! Ends the thread.

builtin_ptx_instr! {
    exit;

    #![effects(exit)]
}
