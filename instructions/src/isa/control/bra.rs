//! `bra` jumps to a label.

crate::ptx_instr! {
    // The manual repeats this line with a guard, which any statement can have.
    #[operands(tgt: label)]
    bra{.uni}  tgt;
}
