//! `cp.async.wait_group`.

crate::ptx_instr! {
    cp.async.wait_group N;
    cp.async.wait_all ;
}
