//! `trap` aborts the kernel and reports an error to the host.

crate::ptx_instr! {
    trap;

    #![effects(trap)]
}
