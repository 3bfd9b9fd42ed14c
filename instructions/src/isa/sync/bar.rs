//! Arrives at, waits at or reduces over one of the CTA's barriers, with all threads of the warp together.

builtin_ptx_instr! {
    // ptxas also takes `.any`, and `.all` in the first form.
    Sync:    bar{.cta}.sync{.mode}         a{, b};
    Arrive:  bar{.cta}.arrive{.any}        a, b;
    RedPopc: bar{.cta}.red.popc{.any}.u32  d, a{, b}, {!}c;
    RedPred: bar{.cta}.red.op{.any}.pred   p, a{, b}, {!}c;

    .op = { .and, .or };
    .mode = { .all, .any };

    #![head(.cta .arrive .red)]
    #![requires(2.0, sm_20 if {.arrive, .red})]
    #![requires(6.0, sm_30 if {.all, .any})]
    #![requires(7.8, sm_20 if .cta)]
    #![use(barrier_operands)]
    #![rule(.cta => !{.all, .any})]
    #![effects(synchronizes, convergent)]
    #![orders(aligned)]

    for Arrive { #[rule(value(b) != 0, "an arrival needs a thread count other than 0")] }
}
