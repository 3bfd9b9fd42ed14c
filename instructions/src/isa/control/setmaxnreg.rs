//! Raises or lowers the number of registers that each thread of the warp owns.

builtin_ptx_instr! {
    Plain: setmaxnreg.action.sync.aligned.u32 imm-reg-count;

    .action = { .inc, .dec };

    #![head(.action)]
    #![operands(imm-reg-count: imm(24..=256 by 8))]
    #![effects(synchronizes, convergent)]
    #![orders(aligned)]
    #![registers(raises value(imm-reg-count) if .inc; lowers value(imm-reg-count) if .dec)]
    #![requires(8.0, sm_90a | sm_100f | sm_110f | sm_120f)]
}
