//! `mbarrier.pending_count`.

crate::ptx_instr! {
    mbarrier.pending_count{.layout}.b64 count, state;

    .layout = { .layout::v0 }
}
