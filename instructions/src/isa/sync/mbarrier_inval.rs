//! `mbarrier.inval`.

crate::ptx_instr! {
    mbarrier.inval{.shared{::cta}}.b64 [addr];
}
