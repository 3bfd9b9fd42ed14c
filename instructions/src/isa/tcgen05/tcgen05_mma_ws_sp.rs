//! Starts `D = A * B + D` in tensor memory, where B can stay in a buffer for later products and A is sparse.

builtin_ptx_instr! {
    // The manual has these two lines once for the floating-point kinds and once for the integer ones.
    Desc: tcgen05.mma.ws.sp.cta_group::1.kind{.collector_usage}
              [d-tmem],  a-desc,  b-desc, [sp-meta-tmem], idesc, enable-input-d {, zero-column-mask-desc};
    Tmem: tcgen05.mma.ws.sp.cta_group::1.kind{.collector_usage}
              [d-tmem], [a-tmem], b-desc, [sp-meta-tmem], idesc, enable-input-d {, zero-column-mask-desc};

    .kind            = { .kind::f16, .kind::tf32, .kind::f8f6f4, .kind::i8, .kind::ti16 }
    .collector_usage = { .collector::buffer::op }
    ::buffer         = { ::b0, ::b1, ::b2, ::b3 }
    ::op             = { ::fill, ::use, ::lastuse, ::discard }

    #![name = Tcgen05MmaWsSp]
    #![boxed]
    #![uniform(.cta_group)]
    #![requires(8.6, sm_100f | sm_110f)]
    #![requires(sm_100a | sm_110a if .kind::i8)]
    #![requires(9.4, sm_107f if .kind::ti16)]
    #![operands(d-tmem: update(tmem, _); a-tmem, sp-meta-tmem: load(tmem, _))]
    #![operands(a-desc, b-desc, zero-column-mask-desc: .u64; idesc: .u32; enable-input-d: .pred)]
    #![effects(asynchronous, load(.shared, _) through a-desc, load(.shared, _) through b-desc)]
    #![orders(async_proxy; joins("tcgen05.commit"))]
}
