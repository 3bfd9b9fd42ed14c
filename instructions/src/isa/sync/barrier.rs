//! Arrives at, waits at or reduces over one of the CTA's barriers.

builtin_ptx_instr! {
    Sync:    barrier{.cta}.sync{.aligned}          a{, b};
    Arrive:  barrier{.cta}.arrive{.aligned}        a, b;
    RedPopc: barrier{.cta}.red.popc{.aligned}.u32  d, a{, b}, {!}c;
    RedPred: barrier{.cta}.red.op{.aligned}.pred   p, a{, b}, {!}c;

    .op = { .and, .or };

    #![head(.cta .arrive .red)]
    #![requires(6.0, sm_30)]
    #![requires(7.8 if .cta)]
    #![use(barrier_operands)]
    #![effects(synchronizes, convergent)]
    #![orders(aligned if .aligned)]

    for Arrive { #[rule(value(b) != 0, "an arrival needs a thread count other than 0")] }
}
