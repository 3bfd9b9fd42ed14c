//! `mbarrier.init`.

crate::ptx_instr! {
    mbarrier.init{.layout}{.shared{::cta}}.b64 [addr], count;

    .layout = { .layout::v0, .layout::v1 }
}
