//! Arrives at, waits at or reduces over one of the CTA's barriers.

crate::ptx_instr! {
    Sync:    barrier{.cta}.sync{.aligned}      a{, b};
    Arrive:  barrier{.cta}.arrive{.aligned}    a, b;
    RedPopc: barrier{.cta}.red.popc{.aligned}.u32  d, a{, b}, {!}c;
    RedPred: barrier{.cta}.red.op{.aligned}.pred   p, a{, b}, {!}c;

    .op = { .and, .or };

    #![head(.cta .arrive .red)]
    #![requires(6.0, sm_30)]
    #![requires(7.8 if .cta)]
    #![operands(d: out .u32; p: out .pred; a, b: .u32; c: .pred)]
    #![rule(value(a) >= 0 && value(a) <= 15, "the barrier number must be from 0 to 15")]
    #![rule(value(b) >= 0 && value(b) % 32 == 0, "the thread count must be a multiple of 32")]

    for Arrive { #[rule(value(b) != 0, "an arrival needs a thread count other than 0")] }
}
