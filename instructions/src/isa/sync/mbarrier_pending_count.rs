//! Reads the number of outstanding arrivals from the state that an arrival returned.

builtin_ptx_instr! {
    Plain: mbarrier.pending_count{.layout}.b64 count, state;

    .layout = { .layout::v0 }

    #![requires(7.0, sm_80)]
    #![requires(9.3, sm_90 if .layout)]
    #![operands(count: out .u32; state: .u64)]
    #![effects(none)]
}
