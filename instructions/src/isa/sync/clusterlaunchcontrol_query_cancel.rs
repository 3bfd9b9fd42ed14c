//! `clusterlaunchcontrol.query_cancel`.

crate::ptx_instr! {
    clusterlaunchcontrol.query_cancel.is_canceled.pred.b128 pred, try_cancel_response;

    clusterlaunchcontrol.query_cancel.get_first_ctaid.v4.b32.b128 {xdim, ydim, zdim, _},  try_cancel_response;

    clusterlaunchcontrol.query_cancel.get_first_ctaid{::dimension}.b32.b128 reg, try_cancel_response;

    ::dimension = { ::x, ::y, ::z };
}
