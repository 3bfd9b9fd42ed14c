//! `tcgen05.wait`.

crate::ptx_instr! {
    tcgen05.wait_operation.sync.aligned;

    .wait_operation = { .wait::ld, .wait::st }
}
