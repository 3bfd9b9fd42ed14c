//! `cp.async.bulk.commit_group`.

crate::ptx_instr! {
    cp.async.bulk.commit_group;
}
