//! Starts moving the rows of a matrix in tensor memory down by one.

builtin_ptx_instr! {
    tcgen05.shift.cta_group.down  [taddr];

    .cta_group = { .cta_group::1, .cta_group::2 }

    #![uniform(.cta_group)]
    #![requires(8.6, sm_100a | sm_103a | sm_107a | sm_110a)]
    #![operands(taddr: update(tmem, _))]
    #![effects(asynchronous)]
    #![orders(async_proxy; joins("tcgen05.commit"))]
}
