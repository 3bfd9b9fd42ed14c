//! Makes an mbarrier see an arrival once the thread's earlier `cp.async` copies are done.

builtin_ptx_instr! {
    Plain: cp.async.mbarrier.arrive{.noinc}{.shared{::cta}}.b64 [addr];

    #![requires(7.0, sm_80)]
    #![requires(7.8 if .shared::cta)]
    #![operands(addr: atomic)]
    #![effects(synchronizes, asynchronous)]
    #![orders(forwards("cp.async.wait_group", addr); arrives(addr, 1) if .noinc)]
}
