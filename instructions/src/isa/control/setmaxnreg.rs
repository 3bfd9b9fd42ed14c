//! `setmaxnreg`.

crate::ptx_instr! {
    setmaxnreg.action.sync.aligned.u32 imm-reg-count;

    .action = { .inc, .dec };
}
