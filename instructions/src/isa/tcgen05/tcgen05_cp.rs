//! Starts a copy from shared memory into tensor memory.

builtin_ptx_instr! {
    // The manual has one line with `{.multicast}`, and footnotes that tie it to the shapes. Here each tie is a form.
    Plain:  tcgen05.cp.cta_group.shape{.dst_fmt.src_fmt}             [taddr], s-desc;
    Warpx2: tcgen05.cp.cta_group.64x128b.multicast{.dst_fmt.src_fmt} [taddr], s-desc;
    Warpx4: tcgen05.cp.cta_group.32x128b.warpx4{.dst_fmt.src_fmt}    [taddr], s-desc;

    .cta_group = { .cta_group::1, .cta_group::2 }
    .src_fmt   = { .b6x16_p32 , .b4x16_p64 }
    .dst_fmt   = { .b8x16 }
    .shape     = { .128x256b, .4x256b, .128x128b }
    .multicast = { .warpx2::02_13, .warpx2::01_23 }

    #![uniform(.cta_group)]
    #![requires(8.6, sm_100f | sm_110f)]
    #![operands(taddr: store(tmem, _); s-desc: .u64)]
    #![effects(asynchronous, load(.shared, _) through s-desc)]
    #![orders(async_proxy; joins("tcgen05.commit"))]
}
