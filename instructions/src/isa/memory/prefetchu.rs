//! Brings the line that holds a generic address into the uniform cache.

builtin_ptx_instr! {
    prefetchu.L1  [a];

    #![name = Prefetchu]
    #![operands(a: wide address(generic, _))]
    #![effects(side_effect)]
    #![requires(2.0, sm_20)]
}
