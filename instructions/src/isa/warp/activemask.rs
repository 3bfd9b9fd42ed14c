//! Reads which lanes of the warp are active.

builtin_ptx_instr! {
    Plain: activemask.b32 d;

    #![operands(d: out .b32)]
    #![effects(convergent, volatile)]
    #![computes(d = ballot(1))]
    #![requires(6.2, sm_30)]
}
