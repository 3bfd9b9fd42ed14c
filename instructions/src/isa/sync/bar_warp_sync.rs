//! Waits for the threads of the warp that a mask names.

crate::ptx_instr! {
    #![name = BarWarpSync]

    // ptxas also takes `.no_membermask_overlap`.
    #[requires(6.0, sm_30)]
    #[requires(8.4, sm_50 if .no_membermask_overlap)]
    #[operands(membermask: .u32)]
    bar.warp.sync{.no_membermask_overlap}  membermask;
}
