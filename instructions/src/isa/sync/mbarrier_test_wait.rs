//! Tests, without blocking, whether a phase of an mbarrier has completed.

builtin_ptx_instr! {
    // The manual's report forms have `{.sem}{.scope}`; ptxas takes both or neither.
    // It also takes a `reportValue` without a `reportPredicate`.
    State:        mbarrier.test_wait{.phase_type::primary}{.sem.scope}{.ss}.b64
                      waitComplete {, reportValue}, [addr], state;
    StateReport:  mbarrier.test_wait.phase_type::primary{.sem.scope}{.ss}.b64
                      waitComplete|reportPredicate {, reportValue}, [addr], state;
    Parity:       mbarrier.test_wait.parity{.phase_type}{.sem.scope}{.ss}.b64
                      waitComplete {, reportValue}, [addr], phaseParity;
    ParityReport: mbarrier.test_wait.parity.phase_type::primary{.sem.scope}{.ss}.b64
                      waitComplete|reportPredicate {, reportValue}, [addr], phaseParity;

    .ss    = { .shared{::cta} }
    .sem   = { .acquire, .relaxed }
    .scope = { .cta, .cluster }
    .phase_type = { .phase_type::primary, .phase_type::conditional }

    #![boxed]
    #![head(.test_wait .parity)]
    #![requires(7.0, sm_80)]
    #![requires(7.1 if .parity)]
    #![requires(7.8 if .shared::cta)]
    #![requires(sm_90 if .cluster)]
    #![use(mbarrier_wait)]
}
