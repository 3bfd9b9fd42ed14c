//! Sets the eviction priority of a range of cached global memory.

builtin_ptx_instr! {
    applypriority{.global}.level::eviction_priority  [a], size;

    .level::eviction_priority = { .L2::evict_normal };

    #![operands(a: wide address(_, 128); size: imm(128))]
    #![effects(side_effect)]
    #![requires(7.4, sm_80)]
}
