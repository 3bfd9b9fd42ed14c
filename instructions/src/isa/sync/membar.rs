//! Orders the thread's memory accesses; the older spelling of `fence`.

builtin_ptx_instr! {
    Thread: membar.level;
    Proxy:  membar.proxy.proxykind;

    .level     = { .cta, .gl, .sys };
    .proxykind = { .alias, .async };  // The manual allows a state space after `.async`; ptxas only in `fence`.

    #![head(.proxy)]
    #![effects(synchronizes)]
    #![orders(proxy_fence if .async)]

    for Thread {
        #[requires(1.4)]
        #[requires(2.0, sm_20 if .sys)]
    }
    for Proxy {
        #[requires(7.5, sm_60)]
        #[requires(8.0, sm_90 if .async)]
    }
}
