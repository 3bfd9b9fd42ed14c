//! Arrives or waits at the barrier that all threads of a cluster share.

builtin_ptx_instr! {
    Arrive: barrier.cluster.arrive{.sem}{.aligned};
    Wait:   barrier.cluster.wait{.acquire}{.aligned};

    .sem = {.release, .relaxed}

    #![head(.cluster .arrive .wait)]
    #![requires(7.8, sm_90)]
    #![requires(8.0 if {.sem, .acquire})]
    #![effects(synchronizes, convergent)]
    #![orders(aligned if .aligned; arrives_at_cluster if .arrive; awaits_cluster if .wait)]
}
