//! `barrier.cluster`.

crate::ptx_instr! {
    barrier.cluster.arrive{.sem}{.aligned};
    barrier.cluster.wait{.acquire}{.aligned};

    .sem = {.release, .relaxed}
}
