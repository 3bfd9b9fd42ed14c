//! `mbarrier.check_layout`.

crate::ptx_instr! {
    mbarrier.check_layout.layout{.ss}.b64 p, [addr];

    .layout = { .layout::v0, .layout::v1 }
    .ss = { .shared::cta }
}
