//! Waits for the threads of the warp that a mask names.

builtin_ptx_instr! {
    // ptxas also takes `.no_membermask_overlap`.
    bar.warp.sync{.no_membermask_overlap}  membermask;

    #![name = BarWarpSync]
    #![requires(6.0, sm_30)]
    #![requires(8.4, sm_50 if .no_membermask_overlap)]
    #![operands(membermask: .u32)]
    #![effects(synchronizes, convergent)]
    #![orders(members(membermask))]
}
