//! Ends the life of an mbarrier, so that its memory can be reused.

builtin_ptx_instr! {
    Plain: mbarrier.inval{.shared{::cta}}.b64 [addr];

    #![requires(7.0, sm_80)]
    #![requires(7.8 if .shared::cta)]
    #![operands(addr: wide store(_ in .shared, 8))]
    #![effects(none)]
    #![orders(invalidates(addr))]
}
