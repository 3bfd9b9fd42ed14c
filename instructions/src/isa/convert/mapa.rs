//! Translates a shared memory address to the same place in another CTA of the cluster.

builtin_ptx_instr! {
    // The manual's other lines are instances of this one.
    mapa{.space}.type          d, a, b;

    .space = { .shared::cluster }
    .type  = { .u32, .u64 }

    #![operands(d: out .type; a: .type | symbol; b: .u32)]
    #![effects(none)]
    #![computes(d = in_block(a, b))]
    #![requires(7.8, sm_90)]
}
