//! Allocates columns of tensor memory and writes their address to shared memory.

crate::ptx_instr! {
    Plain: tcgen05.alloc{.exclusive}.cta_group.sync.aligned{.shared::cta}.b32  [dst], nCols;

    .cta_group = { .cta_group::1, .cta_group::2 }

    #![requires(8.6, sm_100f | sm_110f)]
    #![requires(9.4 if .exclusive)]
    #![operands(dst: store(_, 4); nCols: .u32)]
    #![rule(
         imm(nCols) && !.exclusive => value(nCols) >= 32 && 512 % value(nCols) == 0,
         "the number of columns must be 32, 64, 128, 256 or 512"
     )]
    #![rule(
         imm(nCols) && .exclusive => value(nCols) != 0 && value(nCols) % 32 == 0,
         "the number of columns must be a multiple of 32, other than 0"
     )]
    #![uniform(.cta_group)]
}
