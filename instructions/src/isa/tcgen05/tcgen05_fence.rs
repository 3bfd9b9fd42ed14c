//! Orders asynchronous `tcgen05` operations against a synchronization of threads.

builtin_ptx_instr! {
    BeforeThreadSync: tcgen05.fence::before_thread_sync ;
    AfterThreadSync:  tcgen05.fence::after_thread_sync  ;

    #![name = Tcgen05Fence]
    #![head(.fence::before_thread_sync .fence::after_thread_sync)]
    #![requires(8.6, sm_100f | sm_110f)]
    #![effects(synchronizes)]
    #![orders(none)]
}
