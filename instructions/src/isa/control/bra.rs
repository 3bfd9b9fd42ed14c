//! Jumps to a label.

builtin_ptx_instr! {
    // The manual repeats this line with a guard, which any statement can have.
    bra{.uni}  tgt;

    #![operands(tgt: label)]
    #![effects(branch)]
}
