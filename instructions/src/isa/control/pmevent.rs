//! Triggers performance monitor events.

builtin_ptx_instr! {
    Index: pmevent       a;
    Mask:  pmevent.mask  a;

    #![head(.mask)]
    #![effects(side_effect)]

    for Index {
        #[operands(a: imm(0..=15))]
        #[requires(1.4)]
    }
    for Mask {
        #[operands(a: imm(0..=65535))]
        #[requires(3.0, sm_20)]
    }
}
