//! `pmevent` triggers performance monitor events.

crate::ptx_instr! {
    #![head(.mask)]

    #[name = Index]
    #[operands(a: imm(0..=15))]
    #[requires(1.4)]
    pmevent       a;

    #[name = Mask]
    #[operands(a: imm(0..=65535))]
    #[requires(3.0, sm_20)]
    pmevent.mask  a;
}
