//! `cp.async.mbarrier.arrive`.

crate::ptx_instr! {
    cp.async.mbarrier.arrive{.noinc}{.shared{::cta}}.b64 [addr];
}
