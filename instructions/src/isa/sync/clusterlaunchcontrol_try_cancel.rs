//! Asks to cancel a cluster that has not yet been launched, so that the caller can do its work.

builtin_ptx_instr! {
    Plain: clusterlaunchcontrol.try_cancel.async{.space}.completion_mechanism{.multicast::cluster::all}.b128
               [addr], [mbar];

    .completion_mechanism = { .mbarrier::complete_tx::bytes };
    .space = { .shared::cta };

    #![name = ClusterlaunchcontrolTryCancel]
    #![requires(8.6, sm_100)]
    #![requires(sm_100f | sm_110f | sm_120f if .multicast::cluster::all)]
    #![operands(addr: store(_, 16); mbar: atomic(_, 8))]
    #![effects(asynchronous)]
    #![orders(signals(mbar))]
}
