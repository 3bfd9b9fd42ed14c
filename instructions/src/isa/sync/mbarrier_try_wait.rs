//! Waits, for a limited time, until a phase of an mbarrier has completed.

builtin_ptx_instr! {
    // The manual's report forms have `{.sem}{.scope}`; ptxas takes both or neither.
    // It also takes a `reportValue` without a `reportPredicate`.
    State:        mbarrier.try_wait{.phase_type::primary}{.sem.scope}{.ss}.b64
                      waitComplete {, reportValue}, [addr], state {, timeHint};
    StateReport:  mbarrier.try_wait.phase_type::primary{.sem.scope}{.ss}.b64
                      waitComplete|reportPredicate {, reportValue}, [addr], state {, timeHint};
    Parity:       mbarrier.try_wait.parity{.phase_type}{.sem.scope}{.ss}.b64
                      waitComplete {, reportValue}, [addr], phaseParity {, timeHint};
    ParityReport: mbarrier.try_wait.parity.phase_type::primary{.sem.scope}{.ss}.b64
                      waitComplete|reportPredicate {, reportValue}, [addr], phaseParity {, timeHint};

    .ss    = { .shared{::cta} }
    .sem   = { .acquire, .relaxed }
    .scope = { .cta, .cluster }
    .phase_type = { .phase_type::primary, .phase_type::conditional }

    #![boxed]
    #![head(.try_wait .parity)]
    #![requires(7.8, sm_90)]
    #![operands(timeHint: .u32)]
    #![use(mbarrier_wait)]
}
