//! `tcgen05.fence`.

crate::ptx_instr! {
    tcgen05.fence::before_thread_sync ;
    tcgen05.fence::after_thread_sync  ;
}
