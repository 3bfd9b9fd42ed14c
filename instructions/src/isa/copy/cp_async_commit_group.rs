//! `cp.async.commit_group`.

crate::ptx_instr! {
    cp.async.commit_group ;
}
