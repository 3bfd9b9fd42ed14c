//! Declares that this CTA will allocate no more tensor memory.

builtin_ptx_instr! {
    tcgen05.relinquish_alloc_permit.cta_group.sync.aligned;

    .cta_group = { .cta_group::1, .cta_group::2 }

    #![uniform(.cta_group)]
    #![requires(8.6, sm_100f | sm_110f)]
    #![effects(synchronizes, convergent)]
    #![orders(aligned; relinquishes)]
}
