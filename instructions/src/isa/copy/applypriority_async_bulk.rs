//! Starts to reset the L2 eviction priority of a range of global memory.

builtin_ptx_instr! {
    applypriority.async.bulk{.src}.completion_mechanism.level::eviction_priority  [a], size;

    .level::eviction_priority = { .L2::evict_normal };
    .src = { .global };
    .completion_mechanism = { .bulk_group };

    #![requires(9.4, sm_107f)]
    #![operands(a: wide address(_, value(size)); size: .u32)]
    #![effects(asynchronous)]
    #![orders(none)]
    #![use(bulk_size)]
}
