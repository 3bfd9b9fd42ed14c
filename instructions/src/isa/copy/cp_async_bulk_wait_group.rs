//! `cp.async.bulk.wait_group`.

crate::ptx_instr! {
    cp.async.bulk.wait_group{.read} N;

    ------------------------------------------------------------
    cp.async.bulk.wait_group.sync_restrict::proxy::async N;
}
