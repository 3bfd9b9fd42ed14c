//! `mbarrier.test_wait`.

crate::ptx_instr! {
    mbarrier.test_wait{.phase_type::primary}{.sem.scope}{.ss}.b64      waitComplete, [addr], state;

    mbarrier.test_wait.phase_type::primary{.sem}{.scope}{.ss}.b64      waitComplete|reportPredicate
                                                                       {, reportValue}, [addr], state;

    mbarrier.test_wait.parity{.phase_type}{.sem.scope}{.ss}.b64        waitComplete, [addr], phaseParity;

    mbarrier.test_wait.parity.phase_type::primary{.sem}{.scope}{.ss}.b64  waitComplete|reportPredicate
                                                                          {, reportValue}, [addr], phaseParity;

    mbarrier.try_wait{.phase_type::primary}{.sem.scope}{.ss}.b64      waitComplete, [addr], state {, timeHint};

    mbarrier.try_wait.phase_type::primary{.sem}{.scope}{.ss}.b64      waitComplete|reportPredicate {, reportValue},
                                                                      [addr], state {, timeHint};

    mbarrier.try_wait.parity{.phase_type}{.sem.scope}{.ss}.b64            waitComplete, [addr], phaseParity {, timeHint};

    mbarrier.try_wait.parity.phase_type::primary{.sem}{.scope}{.ss}.b64   waitComplete|reportPredicate {, reportValue},
                                                                          [addr], phaseParity {, timeHint};


    .ss   = { .shared{::cta} }
    .sem   = { .acquire, .relaxed }
    .scope = { .cta, .cluster }
    .phase_type = { .phase_type::primary, .phase_type::conditional }
}
