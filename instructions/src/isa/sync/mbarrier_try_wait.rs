//! Waits, for a limited time, until a phase of an mbarrier has completed.

crate::ptx_instr! {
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
    #![requires(8.0 if .sem)]
    #![requires(8.6, sm_90 if .relaxed)]
    #![requires(9.3, sm_90 if {.phase_type::primary, .phase_type::conditional})]
    #![operands(waitComplete: out .pred; reportPredicate: out .pred | _; reportValue: out .b8)]
    #![operands(addr: wide load(_ in .shared, 8); state: .u64; phaseParity, timeHint: .u32)]
    // ptxas does not look at the parity after a `reportValue`.
    #![rule(!reportValue => value(phaseParity) == 0 || value(phaseParity) == 1, "the phase parity must be 0 or 1")]
    #![rule(reportValue => .phase_type::primary, "a report value needs `.phase_type::primary`")]
}
