//! Reads from the response of a `try_cancel` whether it succeeded, or which cluster it cancelled.

builtin_ptx_instr! {
    IsCanceled:          clusterlaunchcontrol.query_cancel.is_canceled.pred.b128 pred, try_cancel_response;

    // The manual has `{xdim, ydim, zdim, _}`; ptxas takes any vector of four, and a vector register.
    FirstCtaid:          clusterlaunchcontrol.query_cancel.get_first_ctaid.v4.b32.b128 dims, try_cancel_response;

    // The manual has an optional `{::dimension}`; ptxas requires it.
    FirstCtaidDimension: clusterlaunchcontrol.query_cancel.dimension.b32.b128 reg, try_cancel_response;

    .dimension = { .get_first_ctaid::x, .get_first_ctaid::y, .get_first_ctaid::z };

    #![requires(8.6, sm_100)]
    #![operands(try_cancel_response: .b128)]
    #![effects(none)]

    for IsCanceled { #[operands(pred: out .pred)] }
    for FirstCtaid { #[operands(dims: out [.b32 | _; 4])] }
    for FirstCtaidDimension { #[operands(reg: out .b32)] }
}
