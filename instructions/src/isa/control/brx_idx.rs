//! Jumps to the label at an index of a `.branchtargets` list.

builtin_ptx_instr! {
    // The manual repeats this line with a guard, which any statement can have.
    brx.idx{.uni} index, tlist;

    #![operands(index: .u32; tlist: targets)]
    #![effects(indexed_branch)]
    #![requires(6.0, sm_30)]
}
