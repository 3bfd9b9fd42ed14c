//! Frees columns of tensor memory.

crate::ptx_instr! {
    Plain: tcgen05.dealloc{.exclusive}.cta_group.sync.aligned.b32  taddr, nCols;

    .cta_group = { .cta_group::1, .cta_group::2 }

    #![requires(8.6, sm_100f | sm_110f)]
    #![requires(9.4 if .exclusive)]
    #![operands(taddr, nCols: .u32)]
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
