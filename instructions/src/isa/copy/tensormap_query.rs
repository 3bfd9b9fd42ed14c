//! Tests whether a tensor map is of the large allocation class.

builtin_ptx_instr! {
    // From PTX 9.5, as ptxas takes it.
    AllocClassLarge: tensormap.query.alloc_class_large{.ss}.b1024 p, [addr];

    .ss = { .global, .shared::cta, .const, .param, .param::entry }

    #![name = TensormapQuery]
    #![requires(9.5, sm_90a | sm_100f | sm_110f | sm_120f)]
    #![operands(p: out .pred; addr: always wide load(_, 128))]
    #![effects(none)]
}
