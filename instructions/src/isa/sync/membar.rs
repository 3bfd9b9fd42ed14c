//! Orders the thread's memory accesses; the older spelling of `fence`.

crate::ptx_instr! {
    #![head(.proxy)]

    #[name = Thread]
    #[requires(1.4)]
    #[requires(2.0, sm_20 if .sys)]
    membar.level;

    #[name = Proxy]
    #[requires(7.5, sm_60)]
    #[requires(8.0, sm_90 if .async)]
    membar.proxy.proxykind;

    .level     = { .cta, .gl, .sys };
    .proxykind = { .alias, .async };  // The manual allows a state space after `.async`; ptxas only in `fence`.
}
