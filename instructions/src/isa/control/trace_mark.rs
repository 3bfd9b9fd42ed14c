//! Emits a numbered trace marker, with or without a value.

builtin_ptx_instr! {
    Plain: trace.mark       imm;
    Value: trace.mark.type  imm, a;

    .type = { .b32, .b64 }

    // No manual has this instruction yet: these are the forms that ptxas assembles.
    #![operands(imm: imm(0..=4095); a: .type)]
    #![effects(side_effect)]
    #![requires(9.5, sm_107f)]
}
