//! Sets up an mbarrier that expects `count` arrivals in each phase.

builtin_ptx_instr! {
    Plain: mbarrier.init{.layout}{.shared{::cta}}.b64 [addr], count;

    .layout = { .layout::v0, .layout::v1 }

    #![requires(7.0, sm_80)]
    #![requires(7.8 if .shared::cta)]
    #![requires(9.3, sm_90 if .layout)]
    #![operands(addr: wide store(_ in .shared, 8); count: .u32)]
    #![effects(none)]
    #![orders(initializes(addr, count))]
    #![rule(value(count) >= 1 && value(count) <= 1048575, "the count must be from 1 to 1048575")]
}
