//! Finds which CTA of the cluster owns a shared memory address.

builtin_ptx_instr! {
    // The manual's other lines are instances of this one.
    getctarank{.space}.type d, a;

    .space = { .shared::cluster }
    .type  = { .u32, .u64 }

    #![operands(d: out .u32; a: .type | symbol)]
    #![effects(none)]
    #![requires(7.8, sm_90)]
}
