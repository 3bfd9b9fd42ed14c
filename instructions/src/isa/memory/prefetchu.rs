//! `prefetchu` brings the line that holds a generic address into the uniform cache.

crate::ptx_instr! {
    #![name = Prefetchu]

    #[operands(a: address(generic, _))]
    #[requires(2.0, sm_20)]
    prefetchu.L1  [a];
}
