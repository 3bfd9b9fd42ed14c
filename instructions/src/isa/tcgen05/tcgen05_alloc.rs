//! Allocates columns of tensor memory and writes their address to shared memory.

builtin_ptx_instr! {
    Plain: tcgen05.alloc{.exclusive}.cta_group.sync.aligned{.shared::cta}.b32  [dst], nCols;

    .cta_group = { .cta_group::1, .cta_group::2 }

    #![uniform(.cta_group)]
    #![requires(8.6, sm_100f | sm_110f)]
    #![requires(9.4 if .exclusive)]
    #![operands(dst: store(_, 4); nCols: .u32)]
    #![effects(synchronizes, convergent)]
    #![orders(aligned; allocates(dst, nCols))]
    #![use(tensor_memory_columns)]
}
