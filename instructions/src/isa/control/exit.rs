//! `exit` ends the thread.

builtin_ptx_instr! {
    exit;

    #![effects(exit)]
}
