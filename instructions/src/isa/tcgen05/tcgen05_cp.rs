//! Starts a copy from shared memory into tensor memory.

crate::ptx_instr! {
    #[requires(8.6, sm_100f | sm_110f)]
    #[rule(.64x128b => {.warpx2::02_13, .warpx2::01_23})]
    #[rule(.32x128b => .warpx4)]
    #[rule(.multicast => {.64x128b, .32x128b})]
    #[operands(taddr: store(tmem, _); s-desc: .u64)]
    tcgen05.cp.cta_group.shape{.multicast}{.dst_fmt.src_fmt} [taddr], s-desc;

    .cta_group = { .cta_group::1, .cta_group::2 }
    .src_fmt   = { .b6x16_p32 , .b4x16_p64 }
    .dst_fmt   = { .b8x16 }
    .shape     = { .128x256b, .4x256b, .128x128b, .64x128b**, .32x128b*** }
    .multicast = { .warpx2::02_13** , .warpx2::01_23**, .warpx4*** }
}
