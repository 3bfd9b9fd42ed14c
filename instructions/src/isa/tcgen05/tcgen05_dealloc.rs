//! Frees columns of tensor memory.

builtin_ptx_instr! {
    Plain: tcgen05.dealloc{.exclusive}.cta_group.sync.aligned.b32  taddr, nCols;

    .cta_group = { .cta_group::1, .cta_group::2 }

    #![uniform(.cta_group)]
    #![requires(8.6, sm_100f | sm_110f)]
    #![requires(9.4 if .exclusive)]
    #![operands(taddr, nCols: .u32)]
    #![effects(synchronizes, convergent)]
    #![orders(aligned; frees(taddr))]
    #![use(tensor_memory_columns)]
}
