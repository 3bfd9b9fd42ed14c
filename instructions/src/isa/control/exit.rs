//! `exit` ends the thread.

crate::ptx_instr! {
    exit;

    #![effects(exit)]
}
